"""FrameNet's XML release."""
