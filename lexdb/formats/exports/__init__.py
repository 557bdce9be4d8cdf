"""The formats that tags are written in."""
