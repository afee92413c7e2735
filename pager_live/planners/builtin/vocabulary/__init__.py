"""What each noun, relation, adjective and verb means. Importing a module registers its words."""
