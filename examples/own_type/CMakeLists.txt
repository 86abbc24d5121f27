add_short_example(own_type lantern::lantern FOLDERS assets)
