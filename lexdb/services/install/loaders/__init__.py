"""Writing each kind of resource into the database."""
