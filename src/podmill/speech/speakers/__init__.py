"""Who speaks when: found from the sound, and known again in other episodes of a show."""
