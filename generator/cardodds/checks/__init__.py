"""A printed figure and a computed value give a verdict. Nothing here knows any game."""
