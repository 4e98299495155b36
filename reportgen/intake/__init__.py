"""Export files to the records of a workshop. The way in is `workshop_reader.read_workshop`."""
