; What JavaScript and TypeScript share. A function takes its name from the first pattern that fits it.

(function_declaration name: (identifier) @name) @function
(generator_function_declaration name: (identifier) @name) @function
(method_definition name: [(property_identifier) (private_property_identifier)] @name) @function
(variable_declarator
  name: (identifier) @name
  value: [(arrow_function) (function_expression) (generator_function)] @function) @definition
(pair
  key: (property_identifier) @name
  value: [(arrow_function) (function_expression) (generator_function)] @function) @definition
(assignment_expression
  left: (member_expression
    object: (member_expression object: (_) @receiver property: (_) @_prototype)
    property: (_) @name)
  right: [(arrow_function) (function_expression) (generator_function)] @function
  (#eq? @_prototype "prototype")) @definition
(assignment_expression
  left: (member_expression object: (identifier) @receiver property: (_) @name)
  right: [(arrow_function) (function_expression) (generator_function)] @function
  (#not-match? @receiver "^(module|exports|self|window|globalThis)$")) @definition
(assignment_expression
  left: (member_expression property: (_) @name) @_target
  right: [(arrow_function) (function_expression) (generator_function)] @function
  (#not-eq? @_target "module.exports")) @definition
(function_expression name: (identifier) @name) @function
(generator_function name: (identifier) @name) @function
[(arrow_function) (function_expression) (generator_function) (method_definition)] @lambda

(class_declaration name: (_) @name) @class
(class name: (_) @name) @class
(variable_declarator name: (identifier) @name value: [(class) (object)] @class)
(class) @class

(comment) @comment
(decorator) @decorator

(return_statement) @return
(throw_statement) @raise
(yield_expression) @yield

(member_expression object: (super) property: (_) @super)
(method_definition "set" @exempt.property_setter)
(arguments (object (method_definition) @exempt.option_key))
(arguments (object (pair value: [(arrow_function) (function_expression) (generator_function)] @exempt.option_key)))
