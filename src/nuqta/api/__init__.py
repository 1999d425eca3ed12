"""The web server: a thin GraphQL API over `classroom`, and the built pages."""
