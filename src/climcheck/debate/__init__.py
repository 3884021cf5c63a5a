"""Algorithm 1 of Climinator: advocates, and the mediator who questions them."""
