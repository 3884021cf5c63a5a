"""One module for each part of the site, with its pages and its API."""
