(method_declaration name: (identifier) @name) @function
(constructor_declaration name: (identifier) @name) @function @exempt.constructor
(compact_constructor_declaration name: (identifier) @name) @function @exempt.constructor
(lambda_expression) @lambda

(class_declaration name: (identifier) @name) @class
(enum_declaration name: (identifier) @name) @class
(record_declaration name: (identifier) @name) @class
(interface_declaration name: (identifier) @name) @class @exempt.interface_member
(object_creation_expression type: (_) @extends (class_body) @class @exempt.anonymous_class_member)
(enum_constant body: (class_body) @class @exempt.anonymous_class_member)
(superclass (_) @base)
(super_interfaces (type_list (_) @base))
(extends_interfaces (type_list (_) @base))

[(line_comment) (block_comment)] @comment
[(annotation) (marker_annotation)] @decorator

(return_statement) @return
(throw_statement) @raise

(method_invocation object: (super) name: (identifier) @super)
(modifiers "native" @exempt.foreign_function)
(method_declaration (modifiers "abstract" @exempt.abstract_member))
