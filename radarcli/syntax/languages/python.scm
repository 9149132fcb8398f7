(function_definition name: (identifier) @name) @function
(lambda) @lambda

(class_definition name: (identifier) @name) @class
(class_definition superclasses: (argument_list [(identifier) (attribute) (subscript) (call)] @base))

(comment) @comment
(decorator) @decorator
(function_definition body: (block . (expression_statement . [(string) (concatenated_string)] .) @docstring))

(return_statement) @return
(raise_statement) @raise
(assert_statement . (false)) @raise
(yield) @yield

(attribute object: (call function: (identifier) @_super) attribute: (identifier) @super (#eq? @_super "super"))
