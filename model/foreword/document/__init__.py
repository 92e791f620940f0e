"""An editable text, and what stands around a cursor in it."""
