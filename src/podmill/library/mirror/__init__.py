"""`--mirror-dir`: the ad-free episodes as plain files, for players that read a folder."""
