add_short_example(plain_loop lantern::lantern FOLDERS assets)
