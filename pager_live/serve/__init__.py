"""The local web page, and the MCP server."""
