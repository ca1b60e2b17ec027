"""A card to EXIF, IPTC, XMP and the sidecar, and back."""
