"""The sidecar and the MCP server. Import nothing here, so that a missing extra can be reported."""
