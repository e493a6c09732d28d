"""The settings of the app, installed as a package so that `capsnet explore` finds them from any folder."""
