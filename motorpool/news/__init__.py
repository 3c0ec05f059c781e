"""Each side's news: a `digest` of the log, which `delivery` posts to `discord`."""
