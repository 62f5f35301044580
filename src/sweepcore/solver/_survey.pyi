"""Only other compiled modules call this one, through its .pxd file."""
