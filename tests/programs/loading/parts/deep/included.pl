included(fact).
