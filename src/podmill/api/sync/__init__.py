"""The two protocols by which podcast apps sync: gpodder.net's and Nextcloud's."""
