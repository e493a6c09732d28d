"""What frames a page: its title, the toolbar, the input panel and notices."""
