"""Rebuilds published weights as two fast ONNX graphs: an encoder, and one step of a decoder.

Everything in which model families differ is in that family's module here. The graphs and the
card that come out have one interface, so the code that runs them knows only of two kinds of
decoder.
"""
