"""Keeping a listener's podcast apps and the library in step, whatever protocol the apps speak."""
