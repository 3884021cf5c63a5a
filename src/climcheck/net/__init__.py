"""Everything that climcheck asks of web sites and registries goes through here."""
