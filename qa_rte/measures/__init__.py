"""Every similarity measure, in one registry."""
