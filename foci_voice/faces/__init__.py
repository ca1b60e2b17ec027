"""Finding faces, and working out which name belongs on which. Nobody is recognised."""
