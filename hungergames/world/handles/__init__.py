"""The API's players, entities and world, as the built-in world has them."""
