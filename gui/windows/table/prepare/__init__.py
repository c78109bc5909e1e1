"""The side of a table's window on which a GM prepares: encounters and the bestiary."""
