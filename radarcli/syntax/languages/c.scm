; The name lies at any depth of the declarator, out of a query's reach; declarators.py finds it.
(function_definition body: (_)) @function

(comment) @comment

(return_statement) @return
