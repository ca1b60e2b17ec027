"""The big-picture page: a second view of the same sitting, in the browser."""
