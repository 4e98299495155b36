"""The points that several people make. The way in is `key_point_finder.find_key_points`."""
