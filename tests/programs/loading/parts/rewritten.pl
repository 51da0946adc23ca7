first.
cut_short.
never_loaded.
