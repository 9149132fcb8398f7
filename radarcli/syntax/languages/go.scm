(function_declaration name: (identifier) @name) @function
(method_declaration
  receiver: (parameter_list (parameter_declaration type: (_) @receiver))
  name: (field_identifier) @name) @function
(method_elem name: (field_identifier) @name) @function @exempt.interface_member
(var_spec name: (identifier) @name value: (expression_list . (func_literal) @function .)) @definition
(short_var_declaration
  left: (expression_list . (identifier) @name .)
  right: (expression_list . (func_literal) @function .)) @definition
(func_literal) @lambda

(type_spec name: (type_identifier) @name) @class
(type_spec type: (struct_type (field_declaration_list (field_declaration !name type: (_) @base))))
(type_spec type: (interface_type (type_elem . (_) @base .)))

(comment) @comment

(call_expression function: (identifier) @_panic (#eq? @_panic "panic")) @raise

(function_declaration !body) @exempt.foreign_function
