(method name: (_) @name) @function
(singleton_method name: (_) @name) @function
(lambda) @lambda
(call method: (identifier) @_lambda block: (_) @lambda (#any-of? @_lambda "lambda" "define_method"))

(class name: (_) @name) @class
(module name: (_) @name) @class
(superclass (_) @base)
(call !receiver
  method: (identifier) @_include
  arguments: (argument_list [(constant) (scope_resolution)] @base)
  (#any-of? @_include "include" "prepend"))

(comment) @comment

(return) @return
(call !receiver method: (identifier) @_raise (#any-of? @_raise "raise" "fail")) @raise

(super) @exempt.override
(method name: (operator) @exempt.operator)
(singleton_method name: (operator) @exempt.operator)
