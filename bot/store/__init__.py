"""SQLite: the connections, the migrations and all the SQL. It keeps documents, and doesn't read them."""
