"""The MCP server: tools with which another program's model can remember and recall."""
