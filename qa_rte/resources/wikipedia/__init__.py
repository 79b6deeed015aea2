"""A Wikipedia dump as an index of titles, incoming links and categories."""
