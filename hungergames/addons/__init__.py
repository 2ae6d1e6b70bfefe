"""What every server has beside its games. Like them, these are plugins that use only the API."""
