<abi-corpus version='2.1' architecture='elf-amd-x86_64' soname='libongrad.so.1'>
  <elf-function-symbols>
    <elf-symbol name='ongrad_attributes_append_string' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_attributes_create' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_attributes_set_float' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_attributes_set_floats' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_attributes_set_int' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_attributes_set_ints' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_attributes_set_string' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_attributes_set_tensor' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_batch_create' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_batch_inputs' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_batch_sample_weights' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_batch_set_sample_weights' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_batch_set_target_inputs' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_batch_target' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_batch_target_inputs' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_buffer_view' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_call_add_result' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_call_add_type' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_call_attributes' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_call_fail' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_call_gradients' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_call_input_count' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_call_input_type' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_call_inputs' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_call_outputs' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_communicator_create' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_communicator_fail' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_communicator_rank' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_communicator_size' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_communicator_sum' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_devices' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_distributed_init' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_error_code' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_error_message' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_fit_advance' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_fit_cancel' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_fit_create' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_fit_fail' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_fit_history' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_fit_new_history' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_fit_progress' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_fit_stop' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_flow_arguments' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_flow_end_block' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_get_device' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_get_limits' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_get_num_threads' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_gradient_create' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_gradient_indices' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_gradient_request_add_source' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_gradient_request_add_stop' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_gradient_request_add_target' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_gradient_request_create' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_gradient_source' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_gradient_values' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_graph_create' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_graph_load_checkpoint' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_graph_operations' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_graph_output' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_graph_root_scope' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_graph_run' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_graph_run_with_options' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_graph_save_checkpoint' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_graph_set_seed' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_graph_to_model' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_graph_trainable_variables' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_input_index' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_input_operation' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_input_source' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_instruction_set' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_list_at' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_list_count' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_loader_batch' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_loader_batch_count' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_loader_create' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_loader_next_epoch' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_loader_set_communicator' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_loader_stand_for' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_loss_create' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_loss_evaluate' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_model_classes' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_model_column_order' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_model_edit' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_model_extend' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_model_forward' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_model_from_bytes' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_model_get_weight' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_model_initializer_names' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_model_input_names' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_model_inspect' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_model_load' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_model_load_peft' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_model_load_weights' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_model_metadata' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_model_output_names' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_model_run' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_model_save' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_model_save_peft' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_model_save_weights' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_model_set_columns' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_model_set_example' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_model_set_metadata' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_model_set_weight' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_model_signature' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_model_tensors' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_model_to_bytes' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_model_weight_names' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_model_with_classes' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_names_append' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_names_at' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_names_count' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_names_create' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_operation_attribute' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_operation_control_inputs' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_operation_device' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_operation_input' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_operation_input_count' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_operation_inputs_named' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_operation_name' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_operation_output' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_operation_output_count' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_operation_outputs_named' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_operation_string_attribute' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_operation_type' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_operators' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_optimizer_apply_gradients' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_optimizer_bind' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_optimizer_compute_gradients' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_optimizer_create' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_optimizer_minimize' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_optimizer_set_communicator' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_optimizer_slot' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_optimizer_slot_names' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_optimizer_update' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_optimizer_variables' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_output_consumers' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_output_dtype' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_output_index' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_output_operation' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_output_rank' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_output_shape' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_profiler_report' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_profiler_save_trace' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_profiler_start' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_profiler_stop' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_quant_convert' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_quant_prepare' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_quant_report' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_records' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_register_operator' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_release' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_require_abi' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_retain' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_schedule_rate' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_scope_add' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_scope_assign' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_scope_assign_parts' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_scope_begin_flow' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_scope_constant' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_scope_dense_gradient' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_scope_gradients' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_scope_initialized_variable' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_scope_input' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_scope_layer' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_scope_loss' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_scope_sub_scope' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_scope_variable' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_scope_with_control_dependencies' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_scope_with_device' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_scope_with_no_control_dependencies' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_scope_with_op_name' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_set_device' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_set_limits' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_set_num_threads' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_tape_backward' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_tape_outputs' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_tape_saved_tensors' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_tensor_borrow' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_tensor_copy' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_tensor_data' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_tensor_dtype' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_tensor_from_strings' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_tensor_map_create' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_tensor_map_get' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_tensor_map_names' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_tensor_map_set' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_tensor_shape' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_tensor_strings' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_trainer_apply' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_trainer_averaged_model' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_trainer_create' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_trainer_create_with_loss' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_trainer_create_with_teacher' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_trainer_fit' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_trainer_flush' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_trainer_forward' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_trainer_get_learning_rate' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_trainer_get_slots' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_trainer_load_checkpoint' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_trainer_save_checkpoint' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_trainer_set_communicator' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_trainer_set_learning_rate' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_trainer_set_slots' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_trainer_step' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_trainer_step_count' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_trainer_summary' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_trainer_unreached_weights' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_trainer_weight_names' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_variable_get' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_variable_parts' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_variable_set' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_variable_set_constraint' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='ongrad_version' version='ONGRAD_1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-function-symbols>
  <abi-instr address-size='64' path='unity_0_cxx.cxx' language='LANG_C_plus_plus_14'>
    <type-decl name='char' size-in-bits='8' id='a84c031d'/>
    <type-decl name='double' size-in-bits='64' id='a0eb0f08'/>
    <type-decl name='float' size-in-bits='32' id='a6c45d85'/>
    <type-decl name='int' size-in-bits='32' id='95e97e5e'/>
    <type-decl name='long int' size-in-bits='64' id='95e97e5f'/>
    <typedef-decl name='__int32_t' type-id='95e97e5e' id='33f57a65'/>
    <typedef-decl name='__int64_t' type-id='95e97e5f' id='0c9942d2'/>
    <typedef-decl name='__uint64_t' type-id='f0981eeb' id='8910171f'/>
    <typedef-decl name='int32_t' type-id='33f57a65' id='3ff5601b'/>
    <typedef-decl name='int64_t' type-id='0c9942d2' id='9da381c4'/>
    <typedef-decl name='ongrad_all_gather_fn' type-id='c08fcc1f' id='0990beee'/>
    <typedef-decl name='ongrad_all_reduce_fn' type-id='fc55f922' id='3ec63915'/>
    <typedef-decl name='ongrad_attributes' type-id='29c24f2c' id='01b86367'/>
    <typedef-decl name='ongrad_batch' type-id='386943c3' id='fa7895ce'/>
    <typedef-decl name='ongrad_broadcast_fn' type-id='b7baa69b' id='42ecd702'/>
    <typedef-decl name='ongrad_buffer' type-id='e39b3a23' id='6469a92c'/>
    <typedef-decl name='ongrad_call' type-id='f54379f1' id='829e3d26'/>
    <typedef-decl name='ongrad_communicator' type-id='967d3666' id='caf2ada1'/>
    <typedef-decl name='ongrad_error' type-id='4dc2bbd9' id='41ed0e24'/>
    <typedef-decl name='ongrad_fit' type-id='50b3a7b4' id='7e9dc911'/>
    <typedef-decl name='ongrad_flow' type-id='fc48253d' id='a6fc065e'/>
    <typedef-decl name='ongrad_gradient' type-id='caeaae8d' id='8d8211b6'/>
    <typedef-decl name='ongrad_gradient_request' type-id='124fe67b' id='c9787c74'/>
    <typedef-decl name='ongrad_graph' type-id='bae592af' id='47f3a33a'/>
    <typedef-decl name='ongrad_input' type-id='bf61c613' id='c07df486'/>
    <typedef-decl name='ongrad_list' type-id='15d4f6a9' id='81e5e35e'/>
    <typedef-decl name='ongrad_loader' type-id='d7d4c1aa' id='101daead'/>
    <typedef-decl name='ongrad_loss' type-id='f238d062' id='4e09d535'/>
    <typedef-decl name='ongrad_model' type-id='888ed062' id='3c04cdbf'/>
    <typedef-decl name='ongrad_names' type-id='b05abe87' id='622243ae'/>
    <typedef-decl name='ongrad_operation' type-id='033acf7e' id='b62d5547'/>
    <typedef-decl name='ongrad_operator_fn' type-id='8cab9fee' id='a0019817'/>
    <typedef-decl name='ongrad_optimizer' type-id='e693c9dc' id='b9fb02f9'/>
    <typedef-decl name='ongrad_output' type-id='61a3df3c' id='ff977903'/>
    <typedef-decl name='ongrad_profiler' type-id='3469dbac' id='00429637'/>
    <typedef-decl name='ongrad_progress_fn' type-id='537f8277' id='bce5e78a'/>
    <typedef-decl name='ongrad_release_fn' type-id='b7f9d8e6' id='3098ea48'/>
    <typedef-decl name='ongrad_scope' type-id='b3aa2513' id='71d2e0f6'/>
    <typedef-decl name='ongrad_tape' type-id='b65dc5cd' id='712f4e4a'/>
    <typedef-decl name='ongrad_tensor' type-id='579d544c' id='8ca5e41b'/>
    <typedef-decl name='ongrad_tensor_map' type-id='51156765' id='72c7bd12'/>
    <typedef-decl name='ongrad_trainer' type-id='3066943a' id='07d24527'/>
    <typedef-decl name='uint64_t' type-id='8910171f' id='9c313c2d'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='f0981eeb'/>
    <qualified-type-def type-id='a84c031d' const='yes' id='9b45d938'/>
    <pointer-type-def type-id='9b45d938' size-in-bits='64' id='80f4b756'/>
    <pointer-type-def type-id='ca73d05f' size-in-bits='64' id='b7baa69b'/>
    <pointer-type-def type-id='78572888' size-in-bits='64' id='fc55f922'/>
    <pointer-type-def type-id='a3adfc63' size-in-bits='64' id='c08fcc1f'/>
    <pointer-type-def type-id='80f4b756' size-in-bits='64' id='7d3cd834'/>
    <qualified-type-def type-id='a6c45d85' const='yes' id='73f3791e'/>
    <pointer-type-def type-id='73f3791e' size-in-bits='64' id='bc47ccdc'/>
    <qualified-type-def type-id='9da381c4' const='yes' id='f07b7694'/>
    <pointer-type-def type-id='f07b7694' size-in-bits='64' id='505bed1a'/>
    <pointer-type-def type-id='505bed1a' size-in-bits='64' id='b0b66290'/>
    <qualified-type-def type-id='01b86367' const='yes' id='53652bd7'/>
    <pointer-type-def type-id='53652bd7' size-in-bits='64' id='45443f47'/>
    <qualified-type-def type-id='fa7895ce' const='yes' id='de36d63e'/>
    <pointer-type-def type-id='de36d63e' size-in-bits='64' id='e453017c'/>
    <qualified-type-def type-id='6469a92c' const='yes' id='a0f2da5c'/>
    <pointer-type-def type-id='a0f2da5c' size-in-bits='64' id='d44de7c2'/>
    <qualified-type-def type-id='829e3d26' const='yes' id='2b6e7a96'/>
    <pointer-type-def type-id='2b6e7a96' size-in-bits='64' id='1aeb35f4'/>
    <qualified-type-def type-id='caf2ada1' const='yes' id='ec9b9071'/>
    <pointer-type-def type-id='ec9b9071' size-in-bits='64' id='d3e43f41'/>
    <qualified-type-def type-id='41ed0e24' const='yes' id='ac8b1814'/>
    <pointer-type-def type-id='ac8b1814' size-in-bits='64' id='dcf7299a'/>
    <qualified-type-def type-id='7e9dc911' const='yes' id='c5e2be81'/>
    <pointer-type-def type-id='c5e2be81' size-in-bits='64' id='2ef22731'/>
    <qualified-type-def type-id='a6fc065e' const='yes' id='6b531fee'/>
    <pointer-type-def type-id='6b531fee' size-in-bits='64' id='b7db018c'/>
    <qualified-type-def type-id='8d8211b6' const='yes' id='784f5fe6'/>
    <pointer-type-def type-id='784f5fe6' size-in-bits='64' id='30f3ce24'/>
    <qualified-type-def type-id='c9787c74' const='yes' id='6dd27c24'/>
    <pointer-type-def type-id='6dd27c24' size-in-bits='64' id='f0594a0a'/>
    <qualified-type-def type-id='47f3a33a' const='yes' id='f4cdf38a'/>
    <pointer-type-def type-id='f4cdf38a' size-in-bits='64' id='003684e0'/>
    <qualified-type-def type-id='c07df486' const='yes' id='ad7494b6'/>
    <pointer-type-def type-id='ad7494b6' size-in-bits='64' id='aa85f194'/>
    <pointer-type-def type-id='aa85f194' size-in-bits='64' id='2edb8e1a'/>
    <qualified-type-def type-id='81e5e35e' const='yes' id='45eede0e'/>
    <pointer-type-def type-id='45eede0e' size-in-bits='64' id='3b07b2ac'/>
    <qualified-type-def type-id='101daead' const='yes' id='9899d9bd'/>
    <pointer-type-def type-id='9899d9bd' size-in-bits='64' id='d13188b5'/>
    <qualified-type-def type-id='4e09d535' const='yes' id='1212cfe5'/>
    <pointer-type-def type-id='1212cfe5' size-in-bits='64' id='429d22dd'/>
    <qualified-type-def type-id='3c04cdbf' const='yes' id='ab36860f'/>
    <pointer-type-def type-id='ab36860f' size-in-bits='64' id='abd52c3f'/>
    <qualified-type-def type-id='622243ae' const='yes' id='ae80c85e'/>
    <pointer-type-def type-id='ae80c85e' size-in-bits='64' id='28bb8e9c'/>
    <qualified-type-def type-id='b62d5547' const='yes' id='26e16b77'/>
    <pointer-type-def type-id='26e16b77' size-in-bits='64' id='91dc0367'/>
    <pointer-type-def type-id='91dc0367' size-in-bits='64' id='ea593237'/>
    <qualified-type-def type-id='b9fb02f9' const='yes' id='69601549'/>
    <pointer-type-def type-id='69601549' size-in-bits='64' id='4541aad9'/>
    <qualified-type-def type-id='ff977903' const='yes' id='c3f499d3'/>
    <pointer-type-def type-id='c3f499d3' size-in-bits='64' id='730e62fb'/>
    <pointer-type-def type-id='730e62fb' size-in-bits='64' id='f0a58f03'/>
    <qualified-type-def type-id='00429637' const='yes' id='ccbc6247'/>
    <pointer-type-def type-id='ccbc6247' size-in-bits='64' id='b98ef197'/>
    <qualified-type-def type-id='71d2e0f6' const='yes' id='7f259486'/>
    <pointer-type-def type-id='7f259486' size-in-bits='64' id='d4290ac4'/>
    <qualified-type-def type-id='712f4e4a' const='yes' id='d564c77a'/>
    <pointer-type-def type-id='d564c77a' size-in-bits='64' id='3da5c2f0'/>
    <qualified-type-def type-id='8ca5e41b' const='yes' id='f8ee972b'/>
    <pointer-type-def type-id='f8ee972b' size-in-bits='64' id='e097b693'/>
    <qualified-type-def type-id='72c7bd12' const='yes' id='32b70c62'/>
    <pointer-type-def type-id='32b70c62' size-in-bits='64' id='1e285558'/>
    <qualified-type-def type-id='07d24527' const='yes' id='759e8c97'/>
    <pointer-type-def type-id='759e8c97' size-in-bits='64' id='e5978d87'/>
    <pointer-type-def type-id='a0eb0f08' size-in-bits='64' id='7408d286'/>
    <pointer-type-def type-id='3ff5601b' size-in-bits='64' id='4aafb922'/>
    <pointer-type-def type-id='9da381c4' size-in-bits='64' id='cb785ebf'/>
    <pointer-type-def type-id='01b86367' size-in-bits='64' id='fd278afa'/>
    <pointer-type-def type-id='fd278afa' size-in-bits='64' id='553f8570'/>
    <pointer-type-def type-id='fa7895ce' size-in-bits='64' id='5c5eb7e3'/>
    <pointer-type-def type-id='5c5eb7e3' size-in-bits='64' id='321b516b'/>
    <pointer-type-def type-id='6469a92c' size-in-bits='64' id='202bede3'/>
    <pointer-type-def type-id='202bede3' size-in-bits='64' id='6e27536b'/>
    <pointer-type-def type-id='829e3d26' size-in-bits='64' id='d1b6ef99'/>
    <pointer-type-def type-id='caf2ada1' size-in-bits='64' id='394dd2dc'/>
    <pointer-type-def type-id='394dd2dc' size-in-bits='64' id='2b831942'/>
    <pointer-type-def type-id='41ed0e24' size-in-bits='64' id='6cd74801'/>
    <pointer-type-def type-id='7e9dc911' size-in-bits='64' id='fcae2352'/>
    <pointer-type-def type-id='fcae2352' size-in-bits='64' id='3e21d5e8'/>
    <pointer-type-def type-id='a6fc065e' size-in-bits='64' id='de3f498d'/>
    <pointer-type-def type-id='de3f498d' size-in-bits='64' id='84a0f1e5'/>
    <pointer-type-def type-id='8d8211b6' size-in-bits='64' id='6301b07d'/>
    <pointer-type-def type-id='6301b07d' size-in-bits='64' id='32a898f5'/>
    <pointer-type-def type-id='c9787c74' size-in-bits='64' id='8906096b'/>
    <pointer-type-def type-id='8906096b' size-in-bits='64' id='f5809153'/>
    <pointer-type-def type-id='47f3a33a' size-in-bits='64' id='a8afe1f7'/>
    <pointer-type-def type-id='a8afe1f7' size-in-bits='64' id='69e08ee7'/>
    <pointer-type-def type-id='81e5e35e' size-in-bits='64' id='77f01011'/>
    <pointer-type-def type-id='77f01011' size-in-bits='64' id='09e98ce1'/>
    <pointer-type-def type-id='101daead' size-in-bits='64' id='07bf7578'/>
    <pointer-type-def type-id='07bf7578' size-in-bits='64' id='8465b016'/>
    <pointer-type-def type-id='4e09d535' size-in-bits='64' id='84e16770'/>
    <pointer-type-def type-id='84e16770' size-in-bits='64' id='88d5b2ae'/>
    <pointer-type-def type-id='3c04cdbf' size-in-bits='64' id='8c038fb0'/>
    <pointer-type-def type-id='8c038fb0' size-in-bits='64' id='039b0f6e'/>
    <pointer-type-def type-id='622243ae' size-in-bits='64' id='39f0e81f'/>
    <pointer-type-def type-id='39f0e81f' size-in-bits='64' id='6b3d8b6f'/>
    <pointer-type-def type-id='b9fb02f9' size-in-bits='64' id='ff71321a'/>
    <pointer-type-def type-id='ff71321a' size-in-bits='64' id='4f320190'/>
    <pointer-type-def type-id='00429637' size-in-bits='64' id='47bcf7fa'/>
    <pointer-type-def type-id='47bcf7fa' size-in-bits='64' id='be7a1c70'/>
    <pointer-type-def type-id='71d2e0f6' size-in-bits='64' id='1115c0b3'/>
    <pointer-type-def type-id='1115c0b3' size-in-bits='64' id='7e3e30db'/>
    <pointer-type-def type-id='712f4e4a' size-in-bits='64' id='cc214f9d'/>
    <pointer-type-def type-id='cc214f9d' size-in-bits='64' id='0f707d15'/>
    <pointer-type-def type-id='8ca5e41b' size-in-bits='64' id='f9f8666a'/>
    <pointer-type-def type-id='f9f8666a' size-in-bits='64' id='c208f6c0'/>
    <pointer-type-def type-id='72c7bd12' size-in-bits='64' id='28e96d55'/>
    <pointer-type-def type-id='28e96d55' size-in-bits='64' id='e6775eed'/>
    <pointer-type-def type-id='07d24527' size-in-bits='64' id='fe599278'/>
    <pointer-type-def type-id='fe599278' size-in-bits='64' id='b9015716'/>
    <pointer-type-def type-id='dee295cb' size-in-bits='64' id='537f8277'/>
    <pointer-type-def type-id='9c313c2d' size-in-bits='64' id='5d6479ae'/>
    <pointer-type-def type-id='c5c76c9c' size-in-bits='64' id='b7f9d8e6'/>
    <pointer-type-def type-id='aa181a74' size-in-bits='64' id='8cab9fee'/>
    <pointer-type-def type-id='48b5725f' size-in-bits='64' id='eaa32e2f'/>
    <qualified-type-def type-id='eaa32e2f' const='yes' id='83be723c'/>
    <pointer-type-def type-id='83be723c' size-in-bits='64' id='7acd98a2'/>
    <pointer-type-def type-id='eaa32e2f' size-in-bits='64' id='63e171df'/>
    <type-decl name='void' id='48b5725f'/>
    <function-decl name='ongrad_attributes_create' mangled-name='ongrad_attributes_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_attributes_create@@ONGRAD_1'>
      <parameter type-id='553f8570' name='attributes'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_attributes_set_int' mangled-name='ongrad_attributes_set_int' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_attributes_set_int@@ONGRAD_1'>
      <parameter type-id='fd278afa' name='attributes'/>
      <parameter type-id='80f4b756' name='name'/>
      <parameter type-id='9da381c4' name='value'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_attributes_set_float' mangled-name='ongrad_attributes_set_float' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_attributes_set_float@@ONGRAD_1'>
      <parameter type-id='fd278afa' name='attributes'/>
      <parameter type-id='80f4b756' name='name'/>
      <parameter type-id='a0eb0f08' name='value'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_attributes_set_string' mangled-name='ongrad_attributes_set_string' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_attributes_set_string@@ONGRAD_1'>
      <parameter type-id='fd278afa' name='attributes'/>
      <parameter type-id='80f4b756' name='name'/>
      <parameter type-id='80f4b756' name='value'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_attributes_set_ints' mangled-name='ongrad_attributes_set_ints' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_attributes_set_ints@@ONGRAD_1'>
      <parameter type-id='fd278afa' name='attributes'/>
      <parameter type-id='80f4b756' name='name'/>
      <parameter type-id='505bed1a' name='values'/>
      <parameter type-id='9c313c2d' name='count'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_attributes_set_floats' mangled-name='ongrad_attributes_set_floats' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_attributes_set_floats@@ONGRAD_1'>
      <parameter type-id='fd278afa' name='attributes'/>
      <parameter type-id='80f4b756' name='name'/>
      <parameter type-id='bc47ccdc' name='values'/>
      <parameter type-id='9c313c2d' name='count'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_attributes_append_string' mangled-name='ongrad_attributes_append_string' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_attributes_append_string@@ONGRAD_1'>
      <parameter type-id='fd278afa' name='attributes'/>
      <parameter type-id='80f4b756' name='name'/>
      <parameter type-id='80f4b756' name='value'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_attributes_set_tensor' mangled-name='ongrad_attributes_set_tensor' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_attributes_set_tensor@@ONGRAD_1'>
      <parameter type-id='fd278afa' name='attributes'/>
      <parameter type-id='80f4b756' name='name'/>
      <parameter type-id='e097b693' name='value'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_operation_attribute' mangled-name='ongrad_operation_attribute' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_operation_attribute@@ONGRAD_1'>
      <parameter type-id='91dc0367' name='operation'/>
      <parameter type-id='80f4b756' name='name'/>
      <parameter type-id='c208f6c0' name='value'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_operation_string_attribute' mangled-name='ongrad_operation_string_attribute' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_operation_string_attribute@@ONGRAD_1'>
      <parameter type-id='91dc0367' name='operation'/>
      <parameter type-id='80f4b756' name='name'/>
      <parameter type-id='6b3d8b6f' name='value'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_buffer_view' mangled-name='ongrad_buffer_view' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_buffer_view@@ONGRAD_1'>
      <parameter type-id='d44de7c2' name='buffer'/>
      <parameter type-id='7d3cd834' name='data'/>
      <parameter type-id='5d6479ae' name='size'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_names_create' mangled-name='ongrad_names_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_names_create@@ONGRAD_1'>
      <parameter type-id='6b3d8b6f' name='names'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_names_append' mangled-name='ongrad_names_append' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_names_append@@ONGRAD_1'>
      <parameter type-id='39f0e81f' name='names'/>
      <parameter type-id='80f4b756' name='name'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_names_count' mangled-name='ongrad_names_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_names_count@@ONGRAD_1'>
      <parameter type-id='28bb8e9c' name='names'/>
      <parameter type-id='5d6479ae' name='count'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_names_at' mangled-name='ongrad_names_at' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_names_at@@ONGRAD_1'>
      <parameter type-id='28bb8e9c' name='names'/>
      <parameter type-id='9c313c2d' name='index'/>
      <parameter type-id='7d3cd834' name='name'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_list_count' mangled-name='ongrad_list_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_list_count@@ONGRAD_1'>
      <parameter type-id='3b07b2ac' name='list'/>
      <parameter type-id='5d6479ae' name='count'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_list_at' mangled-name='ongrad_list_at' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_list_at@@ONGRAD_1'>
      <parameter type-id='3b07b2ac' name='list'/>
      <parameter type-id='9c313c2d' name='index'/>
      <parameter type-id='63e171df' name='item'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_batch_create' mangled-name='ongrad_batch_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_batch_create@@ONGRAD_1'>
      <parameter type-id='1e285558' name='inputs'/>
      <parameter type-id='e097b693' name='target'/>
      <parameter type-id='321b516b' name='batch'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_batch_inputs' mangled-name='ongrad_batch_inputs' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_batch_inputs@@ONGRAD_1'>
      <parameter type-id='e453017c' name='batch'/>
      <parameter type-id='e6775eed' name='inputs'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_batch_set_sample_weights' mangled-name='ongrad_batch_set_sample_weights' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_batch_set_sample_weights@@ONGRAD_1'>
      <parameter type-id='5c5eb7e3' name='batch'/>
      <parameter type-id='e097b693' name='weights'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_batch_set_target_inputs' mangled-name='ongrad_batch_set_target_inputs' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_batch_set_target_inputs@@ONGRAD_1'>
      <parameter type-id='5c5eb7e3' name='batch'/>
      <parameter type-id='1e285558' name='inputs'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_batch_target_inputs' mangled-name='ongrad_batch_target_inputs' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_batch_target_inputs@@ONGRAD_1'>
      <parameter type-id='e453017c' name='batch'/>
      <parameter type-id='e6775eed' name='inputs'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_batch_target' mangled-name='ongrad_batch_target' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_batch_target@@ONGRAD_1'>
      <parameter type-id='e453017c' name='batch'/>
      <parameter type-id='c208f6c0' name='target'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_batch_sample_weights' mangled-name='ongrad_batch_sample_weights' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_batch_sample_weights@@ONGRAD_1'>
      <parameter type-id='e453017c' name='batch'/>
      <parameter type-id='c208f6c0' name='weights'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_loader_create' mangled-name='ongrad_loader_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_loader_create@@ONGRAD_1'>
      <parameter type-id='e453017c' name='data'/>
      <parameter type-id='80f4b756' name='options'/>
      <parameter type-id='8465b016' name='loader'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_loader_stand_for' mangled-name='ongrad_loader_stand_for' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_loader_stand_for@@ONGRAD_1'>
      <parameter type-id='07bf7578' name='loader'/>
      <parameter type-id='d13188b5' name='data'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_loader_batch_count' mangled-name='ongrad_loader_batch_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_loader_batch_count@@ONGRAD_1'>
      <parameter type-id='d13188b5' name='loader'/>
      <parameter type-id='5d6479ae' name='count'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_loader_next_epoch' mangled-name='ongrad_loader_next_epoch' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_loader_next_epoch@@ONGRAD_1'>
      <parameter type-id='07bf7578' name='loader'/>
      <parameter type-id='5d6479ae' name='epoch'/>
      <parameter type-id='5d6479ae' name='first_batch'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_loader_batch' mangled-name='ongrad_loader_batch' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_loader_batch@@ONGRAD_1'>
      <parameter type-id='d13188b5' name='loader'/>
      <parameter type-id='9c313c2d' name='epoch'/>
      <parameter type-id='9c313c2d' name='index'/>
      <parameter type-id='321b516b' name='batch'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <class-decl name='ongrad_communicator' is-struct='yes' visibility='default' is-declaration-only='yes' id='967d3666'/>
    <function-decl name='ongrad_distributed_init' mangled-name='ongrad_distributed_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_distributed_init@@ONGRAD_1'>
      <parameter type-id='80f4b756' name='options'/>
      <parameter type-id='2b831942' name='communicator'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_communicator_create' mangled-name='ongrad_communicator_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_communicator_create@@ONGRAD_1'>
      <parameter type-id='9da381c4' name='rank'/>
      <parameter type-id='9da381c4' name='size'/>
      <parameter type-id='3ec63915' name='all_reduce'/>
      <parameter type-id='0990beee' name='all_gather'/>
      <parameter type-id='42ecd702' name='broadcast'/>
      <parameter type-id='3098ea48' name='release'/>
      <parameter type-id='eaa32e2f' name='user'/>
      <parameter type-id='2b831942' name='communicator'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_communicator_rank' mangled-name='ongrad_communicator_rank' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_communicator_rank@@ONGRAD_1'>
      <parameter type-id='d3e43f41' name='communicator'/>
      <parameter type-id='cb785ebf' name='rank'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_communicator_size' mangled-name='ongrad_communicator_size' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_communicator_size@@ONGRAD_1'>
      <parameter type-id='d3e43f41' name='communicator'/>
      <parameter type-id='cb785ebf' name='size'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_communicator_sum' mangled-name='ongrad_communicator_sum' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_communicator_sum@@ONGRAD_1'>
      <parameter type-id='394dd2dc' name='communicator'/>
      <parameter type-id='e097b693' name='tensor'/>
      <parameter type-id='c208f6c0' name='total'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_communicator_fail' mangled-name='ongrad_communicator_fail' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_communicator_fail@@ONGRAD_1'>
      <parameter type-id='394dd2dc' name='communicator'/>
      <parameter type-id='80f4b756' name='message'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_trainer_set_communicator' mangled-name='ongrad_trainer_set_communicator' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_trainer_set_communicator@@ONGRAD_1'>
      <parameter type-id='fe599278' name='trainer'/>
      <parameter type-id='394dd2dc' name='communicator'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_loader_set_communicator' mangled-name='ongrad_loader_set_communicator' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_loader_set_communicator@@ONGRAD_1'>
      <parameter type-id='07bf7578' name='loader'/>
      <parameter type-id='394dd2dc' name='communicator'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_optimizer_set_communicator' mangled-name='ongrad_optimizer_set_communicator' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_optimizer_set_communicator@@ONGRAD_1'>
      <parameter type-id='ff71321a' name='optimizer'/>
      <parameter type-id='394dd2dc' name='communicator'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <class-decl name='ongrad_fit' is-struct='yes' visibility='default' is-declaration-only='yes' id='50b3a7b4'/>
    <function-decl name='ongrad_fit_create' mangled-name='ongrad_fit_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_fit_create@@ONGRAD_1'>
      <parameter type-id='fe599278' name='trainer'/>
      <parameter type-id='07bf7578' name='training'/>
      <parameter type-id='07bf7578' name='validation'/>
      <parameter type-id='80f4b756' name='options'/>
      <parameter type-id='3e21d5e8' name='fit'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_fit_advance' mangled-name='ongrad_fit_advance' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_fit_advance@@ONGRAD_1'>
      <parameter type-id='fcae2352' name='fit'/>
      <parameter type-id='e453017c' name='batch'/>
      <parameter type-id='4aafb922' name='event'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_fit_fail' mangled-name='ongrad_fit_fail' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_fit_fail@@ONGRAD_1'>
      <parameter type-id='fcae2352' name='fit'/>
      <parameter type-id='80f4b756' name='message'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_fit_stop' mangled-name='ongrad_fit_stop' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_fit_stop@@ONGRAD_1'>
      <parameter type-id='fcae2352' name='fit'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_fit_cancel' mangled-name='ongrad_fit_cancel' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_fit_cancel@@ONGRAD_1'>
      <parameter type-id='fcae2352' name='fit'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_fit_progress' mangled-name='ongrad_fit_progress' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_fit_progress@@ONGRAD_1'>
      <parameter type-id='2ef22731' name='fit'/>
      <parameter type-id='cb785ebf' name='epoch'/>
      <parameter type-id='cb785ebf' name='step'/>
      <parameter type-id='cb785ebf' name='total_steps'/>
      <parameter type-id='7408d286' name='loss'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_fit_history' mangled-name='ongrad_fit_history' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_fit_history@@ONGRAD_1'>
      <parameter type-id='2ef22731' name='fit'/>
      <parameter type-id='6e27536b' name='json'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_fit_new_history' mangled-name='ongrad_fit_new_history' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_fit_new_history@@ONGRAD_1'>
      <parameter type-id='fcae2352' name='fit'/>
      <parameter type-id='6e27536b' name='json'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_trainer_fit' mangled-name='ongrad_trainer_fit' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_trainer_fit@@ONGRAD_1'>
      <parameter type-id='fe599278' name='trainer'/>
      <parameter type-id='07bf7578' name='loader'/>
      <parameter type-id='80f4b756' name='options'/>
      <parameter type-id='bce5e78a' name='on_step'/>
      <parameter type-id='eaa32e2f' name='user'/>
      <parameter type-id='6e27536b' name='history'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <class-decl name='ongrad_gradient_request' is-struct='yes' visibility='default' is-declaration-only='yes' id='124fe67b'/>
    <class-decl name='ongrad_gradient' is-struct='yes' visibility='default' is-declaration-only='yes' id='caeaae8d'/>
    <function-decl name='ongrad_gradient_request_create' mangled-name='ongrad_gradient_request_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_gradient_request_create@@ONGRAD_1'>
      <parameter type-id='80f4b756' name='options'/>
      <parameter type-id='f5809153' name='request'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_gradient_request_add_target' mangled-name='ongrad_gradient_request_add_target' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_gradient_request_add_target@@ONGRAD_1'>
      <parameter type-id='8906096b' name='request'/>
      <parameter type-id='730e62fb' name='y'/>
      <parameter type-id='eaa32e2f' name='operand'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_gradient_request_add_source' mangled-name='ongrad_gradient_request_add_source' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_gradient_request_add_source@@ONGRAD_1'>
      <parameter type-id='8906096b' name='request'/>
      <parameter type-id='730e62fb' name='x'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_gradient_request_add_stop' mangled-name='ongrad_gradient_request_add_stop' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_gradient_request_add_stop@@ONGRAD_1'>
      <parameter type-id='8906096b' name='request'/>
      <parameter type-id='730e62fb' name='stop'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_scope_gradients' mangled-name='ongrad_scope_gradients' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_scope_gradients@@ONGRAD_1'>
      <parameter type-id='d4290ac4' name='scope'/>
      <parameter type-id='f0594a0a' name='request'/>
      <parameter type-id='09e98ce1' name='gradients'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_gradient_create' mangled-name='ongrad_gradient_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_gradient_create@@ONGRAD_1'>
      <parameter type-id='730e62fb' name='source'/>
      <parameter type-id='730e62fb' name='values'/>
      <parameter type-id='730e62fb' name='indices'/>
      <parameter type-id='32a898f5' name='gradient'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_gradient_source' mangled-name='ongrad_gradient_source' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_gradient_source@@ONGRAD_1'>
      <parameter type-id='30f3ce24' name='gradient'/>
      <parameter type-id='f0a58f03' name='source'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_gradient_values' mangled-name='ongrad_gradient_values' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_gradient_values@@ONGRAD_1'>
      <parameter type-id='30f3ce24' name='gradient'/>
      <parameter type-id='f0a58f03' name='values'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_gradient_indices' mangled-name='ongrad_gradient_indices' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_gradient_indices@@ONGRAD_1'>
      <parameter type-id='30f3ce24' name='gradient'/>
      <parameter type-id='f0a58f03' name='indices'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_scope_dense_gradient' mangled-name='ongrad_scope_dense_gradient' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_scope_dense_gradient@@ONGRAD_1'>
      <parameter type-id='d4290ac4' name='scope'/>
      <parameter type-id='30f3ce24' name='gradient'/>
      <parameter type-id='f0a58f03' name='output'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_optimizer_bind' mangled-name='ongrad_optimizer_bind' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_optimizer_bind@@ONGRAD_1'>
      <parameter type-id='ff71321a' name='optimizer'/>
      <parameter type-id='80f4b756' name='name'/>
      <parameter type-id='eaa32e2f' name='operand'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_optimizer_compute_gradients' mangled-name='ongrad_optimizer_compute_gradients' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_optimizer_compute_gradients@@ONGRAD_1'>
      <parameter type-id='4541aad9' name='optimizer'/>
      <parameter type-id='d4290ac4' name='scope'/>
      <parameter type-id='f0594a0a' name='request'/>
      <parameter type-id='09e98ce1' name='gradients'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_optimizer_apply_gradients' mangled-name='ongrad_optimizer_apply_gradients' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_optimizer_apply_gradients@@ONGRAD_1'>
      <parameter type-id='ff71321a' name='optimizer'/>
      <parameter type-id='d4290ac4' name='scope'/>
      <parameter type-id='7acd98a2' name='gradients'/>
      <parameter type-id='9c313c2d' name='gradient_count'/>
      <parameter type-id='730e62fb' name='global_step'/>
      <parameter type-id='ea593237' name='operation'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_optimizer_minimize' mangled-name='ongrad_optimizer_minimize' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_optimizer_minimize@@ONGRAD_1'>
      <parameter type-id='ff71321a' name='optimizer'/>
      <parameter type-id='d4290ac4' name='scope'/>
      <parameter type-id='f0594a0a' name='request'/>
      <parameter type-id='730e62fb' name='global_step'/>
      <parameter type-id='ea593237' name='operation'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_optimizer_slot' mangled-name='ongrad_optimizer_slot' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_optimizer_slot@@ONGRAD_1'>
      <parameter type-id='4541aad9' name='optimizer'/>
      <parameter type-id='730e62fb' name='variable'/>
      <parameter type-id='80f4b756' name='name'/>
      <parameter type-id='f0a58f03' name='slot'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_optimizer_slot_names' mangled-name='ongrad_optimizer_slot_names' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_optimizer_slot_names@@ONGRAD_1'>
      <parameter type-id='4541aad9' name='optimizer'/>
      <parameter type-id='6b3d8b6f' name='names'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_optimizer_variables' mangled-name='ongrad_optimizer_variables' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_optimizer_variables@@ONGRAD_1'>
      <parameter type-id='4541aad9' name='optimizer'/>
      <parameter type-id='003684e0' name='graph'/>
      <parameter type-id='09e98ce1' name='variables'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_graph_create' mangled-name='ongrad_graph_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_graph_create@@ONGRAD_1'>
      <parameter type-id='69e08ee7' name='graph'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_graph_set_seed' mangled-name='ongrad_graph_set_seed' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_graph_set_seed@@ONGRAD_1'>
      <parameter type-id='a8afe1f7' name='graph'/>
      <parameter type-id='9c313c2d' name='seed'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_graph_save_checkpoint' mangled-name='ongrad_graph_save_checkpoint' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_graph_save_checkpoint@@ONGRAD_1'>
      <parameter type-id='003684e0' name='graph'/>
      <parameter type-id='80f4b756' name='path'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_graph_load_checkpoint' mangled-name='ongrad_graph_load_checkpoint' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_graph_load_checkpoint@@ONGRAD_1'>
      <parameter type-id='a8afe1f7' name='graph'/>
      <parameter type-id='80f4b756' name='path'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_graph_operations' mangled-name='ongrad_graph_operations' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_graph_operations@@ONGRAD_1'>
      <parameter type-id='003684e0' name='graph'/>
      <parameter type-id='09e98ce1' name='operations'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_graph_trainable_variables' mangled-name='ongrad_graph_trainable_variables' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_graph_trainable_variables@@ONGRAD_1'>
      <parameter type-id='003684e0' name='graph'/>
      <parameter type-id='09e98ce1' name='variables'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_graph_output' mangled-name='ongrad_graph_output' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_graph_output@@ONGRAD_1'>
      <parameter type-id='003684e0' name='graph'/>
      <parameter type-id='80f4b756' name='name'/>
      <parameter type-id='f0a58f03' name='output'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_graph_run' mangled-name='ongrad_graph_run' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_graph_run@@ONGRAD_1'>
      <parameter type-id='a8afe1f7' name='graph'/>
      <parameter type-id='7acd98a2' name='fetches'/>
      <parameter type-id='9c313c2d' name='fetch_count'/>
      <parameter type-id='7acd98a2' name='feeds'/>
      <parameter type-id='9c313c2d' name='feed_count'/>
      <parameter type-id='09e98ce1' name='results'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_graph_run_with_options' mangled-name='ongrad_graph_run_with_options' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_graph_run_with_options@@ONGRAD_1'>
      <parameter type-id='a8afe1f7' name='graph'/>
      <parameter type-id='7acd98a2' name='fetches'/>
      <parameter type-id='9c313c2d' name='fetch_count'/>
      <parameter type-id='7acd98a2' name='feeds'/>
      <parameter type-id='9c313c2d' name='feed_count'/>
      <parameter type-id='80f4b756' name='options'/>
      <parameter type-id='09e98ce1' name='results'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_graph_to_model' mangled-name='ongrad_graph_to_model' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_graph_to_model@@ONGRAD_1'>
      <parameter type-id='a8afe1f7' name='graph'/>
      <parameter type-id='7acd98a2' name='inputs'/>
      <parameter type-id='9c313c2d' name='input_count'/>
      <parameter type-id='7acd98a2' name='outputs'/>
      <parameter type-id='9c313c2d' name='output_count'/>
      <parameter type-id='80f4b756' name='options'/>
      <parameter type-id='039b0f6e' name='model'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <class-decl name='ongrad_operation' is-struct='yes' visibility='default' is-declaration-only='yes' id='033acf7e'/>
    <class-decl name='ongrad_output' is-struct='yes' visibility='default' is-declaration-only='yes' id='61a3df3c'/>
    <class-decl name='ongrad_input' is-struct='yes' visibility='default' is-declaration-only='yes' id='bf61c613'/>
    <class-decl name='ongrad_scope' is-struct='yes' visibility='default' is-declaration-only='yes' id='b3aa2513'/>
    <class-decl name='ongrad_attributes' is-struct='yes' visibility='default' is-declaration-only='yes' id='29c24f2c'/>
    <class-decl name='ongrad_graph' is-struct='yes' visibility='default' is-declaration-only='yes' id='bae592af'/>
    <function-decl name='ongrad_retain' mangled-name='ongrad_retain' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_retain@@ONGRAD_1'>
      <parameter type-id='eaa32e2f' name='handle'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='ongrad_release' mangled-name='ongrad_release' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_release@@ONGRAD_1'>
      <parameter type-id='eaa32e2f' name='handle'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='ongrad_error_code' mangled-name='ongrad_error_code' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_error_code@@ONGRAD_1'>
      <parameter type-id='dcf7299a' name='error'/>
      <return type-id='3ff5601b'/>
    </function-decl>
    <function-decl name='ongrad_error_message' mangled-name='ongrad_error_message' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_error_message@@ONGRAD_1'>
      <parameter type-id='dcf7299a' name='error'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <class-decl name='ongrad_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='4dc2bbd9'/>
    <class-decl name='ongrad_buffer' is-struct='yes' visibility='default' is-declaration-only='yes' id='e39b3a23'/>
    <class-decl name='ongrad_names' is-struct='yes' visibility='default' is-declaration-only='yes' id='b05abe87'/>
    <class-decl name='ongrad_tensor' is-struct='yes' visibility='default' is-declaration-only='yes' id='579d544c'/>
    <class-decl name='ongrad_tensor_map' is-struct='yes' visibility='default' is-declaration-only='yes' id='51156765'/>
    <class-decl name='ongrad_model' is-struct='yes' visibility='default' is-declaration-only='yes' id='888ed062'/>
    <class-decl name='ongrad_tape' is-struct='yes' visibility='default' is-declaration-only='yes' id='b65dc5cd'/>
    <class-decl name='ongrad_batch' is-struct='yes' visibility='default' is-declaration-only='yes' id='386943c3'/>
    <class-decl name='ongrad_loader' is-struct='yes' visibility='default' is-declaration-only='yes' id='d7d4c1aa'/>
    <class-decl name='ongrad_optimizer' is-struct='yes' visibility='default' is-declaration-only='yes' id='e693c9dc'/>
    <class-decl name='ongrad_loss' is-struct='yes' visibility='default' is-declaration-only='yes' id='f238d062'/>
    <class-decl name='ongrad_list' is-struct='yes' visibility='default' is-declaration-only='yes' id='15d4f6a9'/>
    <class-decl name='ongrad_trainer' is-struct='yes' visibility='default' is-declaration-only='yes' id='3066943a'/>
    <class-decl name='ongrad_call' is-struct='yes' visibility='default' is-declaration-only='yes' id='f54379f1'/>
    <function-decl name='ongrad_register_operator' mangled-name='ongrad_register_operator' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_register_operator@@ONGRAD_1'>
      <parameter type-id='80f4b756' name='domain'/>
      <parameter type-id='80f4b756' name='name'/>
      <parameter type-id='a0019817' name='infer'/>
      <parameter type-id='a0019817' name='forward'/>
      <parameter type-id='a0019817' name='backward'/>
      <parameter type-id='3098ea48' name='release'/>
      <parameter type-id='eaa32e2f' name='user'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_call_attributes' mangled-name='ongrad_call_attributes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_call_attributes@@ONGRAD_1'>
      <parameter type-id='1aeb35f4' name='call'/>
      <parameter type-id='e6775eed' name='attributes'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_call_input_count' mangled-name='ongrad_call_input_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_call_input_count@@ONGRAD_1'>
      <parameter type-id='1aeb35f4' name='call'/>
      <parameter type-id='5d6479ae' name='count'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_call_input_type' mangled-name='ongrad_call_input_type' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_call_input_type@@ONGRAD_1'>
      <parameter type-id='1aeb35f4' name='call'/>
      <parameter type-id='9c313c2d' name='index'/>
      <parameter type-id='4aafb922' name='dtype'/>
      <parameter type-id='b0b66290' name='shape'/>
      <parameter type-id='5d6479ae' name='rank'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_call_inputs' mangled-name='ongrad_call_inputs' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_call_inputs@@ONGRAD_1'>
      <parameter type-id='1aeb35f4' name='call'/>
      <parameter type-id='09e98ce1' name='tensors'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_call_outputs' mangled-name='ongrad_call_outputs' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_call_outputs@@ONGRAD_1'>
      <parameter type-id='1aeb35f4' name='call'/>
      <parameter type-id='09e98ce1' name='tensors'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_call_gradients' mangled-name='ongrad_call_gradients' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_call_gradients@@ONGRAD_1'>
      <parameter type-id='1aeb35f4' name='call'/>
      <parameter type-id='09e98ce1' name='tensors'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_call_add_type' mangled-name='ongrad_call_add_type' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_call_add_type@@ONGRAD_1'>
      <parameter type-id='d1b6ef99' name='call'/>
      <parameter type-id='3ff5601b' name='dtype'/>
      <parameter type-id='505bed1a' name='shape'/>
      <parameter type-id='9c313c2d' name='rank'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_call_add_result' mangled-name='ongrad_call_add_result' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_call_add_result@@ONGRAD_1'>
      <parameter type-id='d1b6ef99' name='call'/>
      <parameter type-id='e097b693' name='result'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_call_fail' mangled-name='ongrad_call_fail' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_call_fail@@ONGRAD_1'>
      <parameter type-id='d1b6ef99' name='call'/>
      <parameter type-id='80f4b756' name='message'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <class-decl name='ongrad_flow' is-struct='yes' visibility='default' is-declaration-only='yes' id='fc48253d'/>
    <function-decl name='ongrad_scope_layer' mangled-name='ongrad_scope_layer' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_scope_layer@@ONGRAD_1'>
      <parameter type-id='d4290ac4' name='scope'/>
      <parameter type-id='80f4b756' name='kind'/>
      <parameter type-id='7acd98a2' name='inputs'/>
      <parameter type-id='9c313c2d' name='input_count'/>
      <parameter type-id='80f4b756' name='options'/>
      <parameter type-id='f0a58f03' name='output'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_scope_loss' mangled-name='ongrad_scope_loss' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_scope_loss@@ONGRAD_1'>
      <parameter type-id='d4290ac4' name='scope'/>
      <parameter type-id='7acd98a2' name='inputs'/>
      <parameter type-id='9c313c2d' name='input_count'/>
      <parameter type-id='80f4b756' name='options'/>
      <parameter type-id='f0a58f03' name='output'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_scope_begin_flow' mangled-name='ongrad_scope_begin_flow' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_scope_begin_flow@@ONGRAD_1'>
      <parameter type-id='d4290ac4' name='scope'/>
      <parameter type-id='80f4b756' name='kind'/>
      <parameter type-id='7acd98a2' name='inputs'/>
      <parameter type-id='9c313c2d' name='input_count'/>
      <parameter type-id='80f4b756' name='options'/>
      <parameter type-id='84a0f1e5' name='flow'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_flow_arguments' mangled-name='ongrad_flow_arguments' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_flow_arguments@@ONGRAD_1'>
      <parameter type-id='b7db018c' name='flow'/>
      <parameter type-id='09e98ce1' name='arguments'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_flow_end_block' mangled-name='ongrad_flow_end_block' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_flow_end_block@@ONGRAD_1'>
      <parameter type-id='de3f498d' name='flow'/>
      <parameter type-id='7acd98a2' name='inputs'/>
      <parameter type-id='9c313c2d' name='input_count'/>
      <parameter type-id='09e98ce1' name='results'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_version' mangled-name='ongrad_version' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_version@@ONGRAD_1'>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='ongrad_require_abi' mangled-name='ongrad_require_abi' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_require_abi@@ONGRAD_1'>
      <parameter type-id='3ff5601b' name='major'/>
      <parameter type-id='3ff5601b' name='minor'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_set_num_threads' mangled-name='ongrad_set_num_threads' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_set_num_threads@@ONGRAD_1'>
      <parameter type-id='9da381c4' name='count'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_get_num_threads' mangled-name='ongrad_get_num_threads' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_get_num_threads@@ONGRAD_1'>
      <parameter type-id='cb785ebf' name='count'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_set_limits' mangled-name='ongrad_set_limits' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_set_limits@@ONGRAD_1'>
      <parameter type-id='80f4b756' name='options'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_get_limits' mangled-name='ongrad_get_limits' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_get_limits@@ONGRAD_1'>
      <parameter type-id='6e27536b' name='json'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_instruction_set' mangled-name='ongrad_instruction_set' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_instruction_set@@ONGRAD_1'>
      <parameter type-id='7d3cd834' name='name'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_devices' mangled-name='ongrad_devices' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_devices@@ONGRAD_1'>
      <parameter type-id='6e27536b' name='json'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_set_device' mangled-name='ongrad_set_device' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_set_device@@ONGRAD_1'>
      <parameter type-id='80f4b756' name='name'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_get_device' mangled-name='ongrad_get_device' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_get_device@@ONGRAD_1'>
      <parameter type-id='7d3cd834' name='name'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_records' mangled-name='ongrad_records' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_records@@ONGRAD_1'>
      <parameter type-id='6e27536b' name='json'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_operators' mangled-name='ongrad_operators' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_operators@@ONGRAD_1'>
      <parameter type-id='6e27536b' name='json'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_model_load' mangled-name='ongrad_model_load' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_model_load@@ONGRAD_1'>
      <parameter type-id='80f4b756' name='path'/>
      <parameter type-id='039b0f6e' name='model'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_model_from_bytes' mangled-name='ongrad_model_from_bytes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_model_from_bytes@@ONGRAD_1'>
      <parameter type-id='eaa32e2f' name='data'/>
      <parameter type-id='9c313c2d' name='size'/>
      <parameter type-id='80f4b756' name='folder'/>
      <parameter type-id='039b0f6e' name='model'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_model_save' mangled-name='ongrad_model_save' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_model_save@@ONGRAD_1'>
      <parameter type-id='abd52c3f' name='model'/>
      <parameter type-id='80f4b756' name='path'/>
      <parameter type-id='80f4b756' name='options'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_model_to_bytes' mangled-name='ongrad_model_to_bytes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_model_to_bytes@@ONGRAD_1'>
      <parameter type-id='abd52c3f' name='model'/>
      <parameter type-id='6e27536b' name='bytes'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_model_input_names' mangled-name='ongrad_model_input_names' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_model_input_names@@ONGRAD_1'>
      <parameter type-id='abd52c3f' name='model'/>
      <parameter type-id='6b3d8b6f' name='names'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_model_output_names' mangled-name='ongrad_model_output_names' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_model_output_names@@ONGRAD_1'>
      <parameter type-id='abd52c3f' name='model'/>
      <parameter type-id='6b3d8b6f' name='names'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_model_weight_names' mangled-name='ongrad_model_weight_names' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_model_weight_names@@ONGRAD_1'>
      <parameter type-id='abd52c3f' name='model'/>
      <parameter type-id='6b3d8b6f' name='names'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_model_initializer_names' mangled-name='ongrad_model_initializer_names' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_model_initializer_names@@ONGRAD_1'>
      <parameter type-id='abd52c3f' name='model'/>
      <parameter type-id='6b3d8b6f' name='names'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_model_get_weight' mangled-name='ongrad_model_get_weight' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_model_get_weight@@ONGRAD_1'>
      <parameter type-id='abd52c3f' name='model'/>
      <parameter type-id='80f4b756' name='name'/>
      <parameter type-id='c208f6c0' name='tensor'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_model_set_weight' mangled-name='ongrad_model_set_weight' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_model_set_weight@@ONGRAD_1'>
      <parameter type-id='8c038fb0' name='model'/>
      <parameter type-id='80f4b756' name='name'/>
      <parameter type-id='e097b693' name='tensor'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_model_inspect' mangled-name='ongrad_model_inspect' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_model_inspect@@ONGRAD_1'>
      <parameter type-id='abd52c3f' name='model'/>
      <parameter type-id='6e27536b' name='json'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_model_tensors' mangled-name='ongrad_model_tensors' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_model_tensors@@ONGRAD_1'>
      <parameter type-id='abd52c3f' name='model'/>
      <parameter type-id='6e27536b' name='json'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_model_with_classes' mangled-name='ongrad_model_with_classes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_model_with_classes@@ONGRAD_1'>
      <parameter type-id='abd52c3f' name='model'/>
      <parameter type-id='e097b693' name='labels'/>
      <parameter type-id='039b0f6e' name='named'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_model_metadata' mangled-name='ongrad_model_metadata' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_model_metadata@@ONGRAD_1'>
      <parameter type-id='abd52c3f' name='model'/>
      <parameter type-id='6e27536b' name='json'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_model_set_metadata' mangled-name='ongrad_model_set_metadata' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_model_set_metadata@@ONGRAD_1'>
      <parameter type-id='8c038fb0' name='model'/>
      <parameter type-id='80f4b756' name='key'/>
      <parameter type-id='80f4b756' name='value'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_model_set_columns' mangled-name='ongrad_model_set_columns' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_model_set_columns@@ONGRAD_1'>
      <parameter type-id='8c038fb0' name='model'/>
      <parameter type-id='80f4b756' name='port'/>
      <parameter type-id='28bb8e9c' name='names'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_model_column_order' mangled-name='ongrad_model_column_order' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_model_column_order@@ONGRAD_1'>
      <parameter type-id='abd52c3f' name='model'/>
      <parameter type-id='80f4b756' name='port'/>
      <parameter type-id='28bb8e9c' name='names'/>
      <parameter type-id='c208f6c0' name='positions'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_model_signature' mangled-name='ongrad_model_signature' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_model_signature@@ONGRAD_1'>
      <parameter type-id='abd52c3f' name='model'/>
      <parameter type-id='6e27536b' name='json'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_model_classes' mangled-name='ongrad_model_classes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_model_classes@@ONGRAD_1'>
      <parameter type-id='abd52c3f' name='model'/>
      <parameter type-id='c208f6c0' name='labels'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_model_set_example' mangled-name='ongrad_model_set_example' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_model_set_example@@ONGRAD_1'>
      <parameter type-id='8c038fb0' name='model'/>
      <parameter type-id='1e285558' name='inputs'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_model_edit' mangled-name='ongrad_model_edit' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_model_edit@@ONGRAD_1'>
      <parameter type-id='abd52c3f' name='model'/>
      <parameter type-id='80f4b756' name='kind'/>
      <parameter type-id='80f4b756' name='options'/>
      <parameter type-id='039b0f6e' name='edited'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_model_load_peft' mangled-name='ongrad_model_load_peft' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_model_load_peft@@ONGRAD_1'>
      <parameter type-id='abd52c3f' name='model'/>
      <parameter type-id='80f4b756' name='folder'/>
      <parameter type-id='039b0f6e' name='adapted'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_model_save_peft' mangled-name='ongrad_model_save_peft' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_model_save_peft@@ONGRAD_1'>
      <parameter type-id='abd52c3f' name='model'/>
      <parameter type-id='80f4b756' name='folder'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_model_extend' mangled-name='ongrad_model_extend' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_model_extend@@ONGRAD_1'>
      <parameter type-id='abd52c3f' name='model'/>
      <parameter type-id='abd52c3f' name='extension'/>
      <parameter type-id='80f4b756' name='options'/>
      <parameter type-id='039b0f6e' name='extended'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_model_save_weights' mangled-name='ongrad_model_save_weights' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_model_save_weights@@ONGRAD_1'>
      <parameter type-id='abd52c3f' name='model'/>
      <parameter type-id='80f4b756' name='path'/>
      <parameter type-id='80f4b756' name='options'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_model_load_weights' mangled-name='ongrad_model_load_weights' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_model_load_weights@@ONGRAD_1'>
      <parameter type-id='8c038fb0' name='model'/>
      <parameter type-id='80f4b756' name='path'/>
      <parameter type-id='80f4b756' name='options'/>
      <parameter type-id='6b3d8b6f' name='loaded'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_model_run' mangled-name='ongrad_model_run' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_model_run@@ONGRAD_1'>
      <parameter type-id='abd52c3f' name='model'/>
      <parameter type-id='1e285558' name='inputs'/>
      <parameter type-id='e6775eed' name='outputs'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_model_forward' mangled-name='ongrad_model_forward' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_model_forward@@ONGRAD_1'>
      <parameter type-id='abd52c3f' name='model'/>
      <parameter type-id='1e285558' name='inputs'/>
      <parameter type-id='80f4b756' name='options'/>
      <parameter type-id='0f707d15' name='tape'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_operation_name' mangled-name='ongrad_operation_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_operation_name@@ONGRAD_1'>
      <parameter type-id='91dc0367' name='operation'/>
      <parameter type-id='7d3cd834' name='name'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_operation_type' mangled-name='ongrad_operation_type' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_operation_type@@ONGRAD_1'>
      <parameter type-id='91dc0367' name='operation'/>
      <parameter type-id='7d3cd834' name='type'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_operation_device' mangled-name='ongrad_operation_device' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_operation_device@@ONGRAD_1'>
      <parameter type-id='91dc0367' name='operation'/>
      <parameter type-id='6e27536b' name='device'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_operation_input_count' mangled-name='ongrad_operation_input_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_operation_input_count@@ONGRAD_1'>
      <parameter type-id='91dc0367' name='operation'/>
      <parameter type-id='5d6479ae' name='count'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_operation_output_count' mangled-name='ongrad_operation_output_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_operation_output_count@@ONGRAD_1'>
      <parameter type-id='91dc0367' name='operation'/>
      <parameter type-id='5d6479ae' name='count'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_operation_input' mangled-name='ongrad_operation_input' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_operation_input@@ONGRAD_1'>
      <parameter type-id='91dc0367' name='operation'/>
      <parameter type-id='9c313c2d' name='index'/>
      <parameter type-id='2edb8e1a' name='input'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_operation_output' mangled-name='ongrad_operation_output' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_operation_output@@ONGRAD_1'>
      <parameter type-id='91dc0367' name='operation'/>
      <parameter type-id='9c313c2d' name='index'/>
      <parameter type-id='f0a58f03' name='output'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_operation_inputs_named' mangled-name='ongrad_operation_inputs_named' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_operation_inputs_named@@ONGRAD_1'>
      <parameter type-id='91dc0367' name='operation'/>
      <parameter type-id='80f4b756' name='name'/>
      <parameter type-id='09e98ce1' name='inputs'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_operation_outputs_named' mangled-name='ongrad_operation_outputs_named' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_operation_outputs_named@@ONGRAD_1'>
      <parameter type-id='91dc0367' name='operation'/>
      <parameter type-id='80f4b756' name='name'/>
      <parameter type-id='09e98ce1' name='outputs'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_operation_control_inputs' mangled-name='ongrad_operation_control_inputs' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_operation_control_inputs@@ONGRAD_1'>
      <parameter type-id='91dc0367' name='operation'/>
      <parameter type-id='09e98ce1' name='operations'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_output_operation' mangled-name='ongrad_output_operation' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_output_operation@@ONGRAD_1'>
      <parameter type-id='730e62fb' name='output'/>
      <parameter type-id='ea593237' name='operation'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_output_index' mangled-name='ongrad_output_index' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_output_index@@ONGRAD_1'>
      <parameter type-id='730e62fb' name='output'/>
      <parameter type-id='5d6479ae' name='index'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_output_dtype' mangled-name='ongrad_output_dtype' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_output_dtype@@ONGRAD_1'>
      <parameter type-id='730e62fb' name='output'/>
      <parameter type-id='4aafb922' name='dtype'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_output_rank' mangled-name='ongrad_output_rank' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_output_rank@@ONGRAD_1'>
      <parameter type-id='730e62fb' name='output'/>
      <parameter type-id='cb785ebf' name='rank'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_output_shape' mangled-name='ongrad_output_shape' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_output_shape@@ONGRAD_1'>
      <parameter type-id='730e62fb' name='output'/>
      <parameter type-id='b0b66290' name='shape'/>
      <parameter type-id='5d6479ae' name='rank'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_output_consumers' mangled-name='ongrad_output_consumers' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_output_consumers@@ONGRAD_1'>
      <parameter type-id='730e62fb' name='output'/>
      <parameter type-id='09e98ce1' name='inputs'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_input_operation' mangled-name='ongrad_input_operation' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_input_operation@@ONGRAD_1'>
      <parameter type-id='aa85f194' name='input'/>
      <parameter type-id='ea593237' name='operation'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_input_index' mangled-name='ongrad_input_index' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_input_index@@ONGRAD_1'>
      <parameter type-id='aa85f194' name='input'/>
      <parameter type-id='5d6479ae' name='index'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_input_source' mangled-name='ongrad_input_source' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_input_source@@ONGRAD_1'>
      <parameter type-id='aa85f194' name='input'/>
      <parameter type-id='f0a58f03' name='source'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <class-decl name='ongrad_profiler' is-struct='yes' visibility='default' is-declaration-only='yes' id='3469dbac'/>
    <function-decl name='ongrad_profiler_start' mangled-name='ongrad_profiler_start' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_profiler_start@@ONGRAD_1'>
      <parameter type-id='be7a1c70' name='profiler'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_profiler_stop' mangled-name='ongrad_profiler_stop' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_profiler_stop@@ONGRAD_1'>
      <parameter type-id='47bcf7fa' name='profiler'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_profiler_report' mangled-name='ongrad_profiler_report' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_profiler_report@@ONGRAD_1'>
      <parameter type-id='b98ef197' name='profiler'/>
      <parameter type-id='6e27536b' name='json'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_profiler_save_trace' mangled-name='ongrad_profiler_save_trace' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_profiler_save_trace@@ONGRAD_1'>
      <parameter type-id='b98ef197' name='profiler'/>
      <parameter type-id='80f4b756' name='path'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_quant_prepare' mangled-name='ongrad_quant_prepare' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_quant_prepare@@ONGRAD_1'>
      <parameter type-id='abd52c3f' name='model'/>
      <parameter type-id='d13188b5' name='loader'/>
      <parameter type-id='7acd98a2' name='batches'/>
      <parameter type-id='9c313c2d' name='batch_count'/>
      <parameter type-id='80f4b756' name='options'/>
      <parameter type-id='039b0f6e' name='prepared'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_quant_convert' mangled-name='ongrad_quant_convert' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_quant_convert@@ONGRAD_1'>
      <parameter type-id='abd52c3f' name='prepared'/>
      <parameter type-id='039b0f6e' name='converted'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_quant_report' mangled-name='ongrad_quant_report' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_quant_report@@ONGRAD_1'>
      <parameter type-id='abd52c3f' name='prepared'/>
      <parameter type-id='d13188b5' name='loader'/>
      <parameter type-id='7acd98a2' name='batches'/>
      <parameter type-id='9c313c2d' name='batch_count'/>
      <parameter type-id='80f4b756' name='options'/>
      <parameter type-id='6e27536b' name='json'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_graph_root_scope' mangled-name='ongrad_graph_root_scope' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_graph_root_scope@@ONGRAD_1'>
      <parameter type-id='a8afe1f7' name='graph'/>
      <parameter type-id='7e3e30db' name='scope'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_scope_sub_scope' mangled-name='ongrad_scope_sub_scope' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_scope_sub_scope@@ONGRAD_1'>
      <parameter type-id='d4290ac4' name='scope'/>
      <parameter type-id='80f4b756' name='name'/>
      <parameter type-id='7e3e30db' name='changed'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_scope_with_op_name' mangled-name='ongrad_scope_with_op_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_scope_with_op_name@@ONGRAD_1'>
      <parameter type-id='d4290ac4' name='scope'/>
      <parameter type-id='80f4b756' name='name'/>
      <parameter type-id='7e3e30db' name='changed'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_scope_with_device' mangled-name='ongrad_scope_with_device' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_scope_with_device@@ONGRAD_1'>
      <parameter type-id='d4290ac4' name='scope'/>
      <parameter type-id='80f4b756' name='name'/>
      <parameter type-id='7e3e30db' name='changed'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_scope_with_control_dependencies' mangled-name='ongrad_scope_with_control_dependencies' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_scope_with_control_dependencies@@ONGRAD_1'>
      <parameter type-id='d4290ac4' name='scope'/>
      <parameter type-id='7acd98a2' name='operations'/>
      <parameter type-id='9c313c2d' name='operation_count'/>
      <parameter type-id='7e3e30db' name='changed'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_scope_with_no_control_dependencies' mangled-name='ongrad_scope_with_no_control_dependencies' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_scope_with_no_control_dependencies@@ONGRAD_1'>
      <parameter type-id='d4290ac4' name='scope'/>
      <parameter type-id='7e3e30db' name='changed'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_scope_add' mangled-name='ongrad_scope_add' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_scope_add@@ONGRAD_1'>
      <parameter type-id='d4290ac4' name='scope'/>
      <parameter type-id='80f4b756' name='type'/>
      <parameter type-id='7acd98a2' name='inputs'/>
      <parameter type-id='9c313c2d' name='input_count'/>
      <parameter type-id='45443f47' name='attributes'/>
      <parameter type-id='ea593237' name='operation'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_scope_input' mangled-name='ongrad_scope_input' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_scope_input@@ONGRAD_1'>
      <parameter type-id='d4290ac4' name='scope'/>
      <parameter type-id='3ff5601b' name='dtype'/>
      <parameter type-id='505bed1a' name='shape'/>
      <parameter type-id='9da381c4' name='rank'/>
      <parameter type-id='f0a58f03' name='output'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_scope_constant' mangled-name='ongrad_scope_constant' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_scope_constant@@ONGRAD_1'>
      <parameter type-id='d4290ac4' name='scope'/>
      <parameter type-id='e097b693' name='value'/>
      <parameter type-id='f0a58f03' name='output'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_tape_outputs' mangled-name='ongrad_tape_outputs' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_tape_outputs@@ONGRAD_1'>
      <parameter type-id='3da5c2f0' name='tape'/>
      <parameter type-id='e6775eed' name='outputs'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_tape_saved_tensors' mangled-name='ongrad_tape_saved_tensors' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_tape_saved_tensors@@ONGRAD_1'>
      <parameter type-id='3da5c2f0' name='tape'/>
      <parameter type-id='e6775eed' name='saved'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_tape_backward' mangled-name='ongrad_tape_backward' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_tape_backward@@ONGRAD_1'>
      <parameter type-id='3da5c2f0' name='tape'/>
      <parameter type-id='1e285558' name='output_gradients'/>
      <parameter type-id='e6775eed' name='gradients'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_tensor_borrow' mangled-name='ongrad_tensor_borrow' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_tensor_borrow@@ONGRAD_1'>
      <parameter type-id='3ff5601b' name='dtype'/>
      <parameter type-id='505bed1a' name='shape'/>
      <parameter type-id='9c313c2d' name='rank'/>
      <parameter type-id='eaa32e2f' name='data'/>
      <parameter type-id='9c313c2d' name='size'/>
      <parameter type-id='c208f6c0' name='tensor'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_tensor_copy' mangled-name='ongrad_tensor_copy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_tensor_copy@@ONGRAD_1'>
      <parameter type-id='3ff5601b' name='dtype'/>
      <parameter type-id='505bed1a' name='shape'/>
      <parameter type-id='9c313c2d' name='rank'/>
      <parameter type-id='eaa32e2f' name='data'/>
      <parameter type-id='9c313c2d' name='size'/>
      <parameter type-id='c208f6c0' name='tensor'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_tensor_from_strings' mangled-name='ongrad_tensor_from_strings' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_tensor_from_strings@@ONGRAD_1'>
      <parameter type-id='505bed1a' name='shape'/>
      <parameter type-id='9c313c2d' name='rank'/>
      <parameter type-id='28bb8e9c' name='strings'/>
      <parameter type-id='c208f6c0' name='tensor'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_tensor_strings' mangled-name='ongrad_tensor_strings' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_tensor_strings@@ONGRAD_1'>
      <parameter type-id='e097b693' name='tensor'/>
      <parameter type-id='6b3d8b6f' name='strings'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_tensor_dtype' mangled-name='ongrad_tensor_dtype' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_tensor_dtype@@ONGRAD_1'>
      <parameter type-id='e097b693' name='tensor'/>
      <parameter type-id='4aafb922' name='dtype'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_tensor_shape' mangled-name='ongrad_tensor_shape' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_tensor_shape@@ONGRAD_1'>
      <parameter type-id='e097b693' name='tensor'/>
      <parameter type-id='b0b66290' name='shape'/>
      <parameter type-id='5d6479ae' name='rank'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_tensor_data' mangled-name='ongrad_tensor_data' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_tensor_data@@ONGRAD_1'>
      <parameter type-id='e097b693' name='tensor'/>
      <parameter type-id='63e171df' name='data'/>
      <parameter type-id='5d6479ae' name='size'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_tensor_map_create' mangled-name='ongrad_tensor_map_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_tensor_map_create@@ONGRAD_1'>
      <parameter type-id='e6775eed' name='map'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_tensor_map_set' mangled-name='ongrad_tensor_map_set' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_tensor_map_set@@ONGRAD_1'>
      <parameter type-id='28e96d55' name='map'/>
      <parameter type-id='80f4b756' name='name'/>
      <parameter type-id='e097b693' name='tensor'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_tensor_map_get' mangled-name='ongrad_tensor_map_get' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_tensor_map_get@@ONGRAD_1'>
      <parameter type-id='1e285558' name='map'/>
      <parameter type-id='80f4b756' name='name'/>
      <parameter type-id='c208f6c0' name='tensor'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_tensor_map_names' mangled-name='ongrad_tensor_map_names' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_tensor_map_names@@ONGRAD_1'>
      <parameter type-id='1e285558' name='map'/>
      <parameter type-id='6b3d8b6f' name='names'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_optimizer_create' mangled-name='ongrad_optimizer_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_optimizer_create@@ONGRAD_1'>
      <parameter type-id='80f4b756' name='kind'/>
      <parameter type-id='80f4b756' name='options'/>
      <parameter type-id='4f320190' name='optimizer'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_trainer_create' mangled-name='ongrad_trainer_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_trainer_create@@ONGRAD_1'>
      <parameter type-id='8c038fb0' name='model'/>
      <parameter type-id='4541aad9' name='optimizer'/>
      <parameter type-id='80f4b756' name='options'/>
      <parameter type-id='b9015716' name='trainer'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_trainer_create_with_loss' mangled-name='ongrad_trainer_create_with_loss' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_trainer_create_with_loss@@ONGRAD_1'>
      <parameter type-id='8c038fb0' name='model'/>
      <parameter type-id='8c038fb0' name='loss'/>
      <parameter type-id='4541aad9' name='optimizer'/>
      <parameter type-id='80f4b756' name='options'/>
      <parameter type-id='b9015716' name='trainer'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_trainer_create_with_teacher' mangled-name='ongrad_trainer_create_with_teacher' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_trainer_create_with_teacher@@ONGRAD_1'>
      <parameter type-id='8c038fb0' name='model'/>
      <parameter type-id='abd52c3f' name='teacher'/>
      <parameter type-id='4541aad9' name='optimizer'/>
      <parameter type-id='80f4b756' name='options'/>
      <parameter type-id='b9015716' name='trainer'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_trainer_unreached_weights' mangled-name='ongrad_trainer_unreached_weights' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_trainer_unreached_weights@@ONGRAD_1'>
      <parameter type-id='e5978d87' name='trainer'/>
      <parameter type-id='6b3d8b6f' name='names'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_trainer_step_count' mangled-name='ongrad_trainer_step_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_trainer_step_count@@ONGRAD_1'>
      <parameter type-id='e5978d87' name='trainer'/>
      <parameter type-id='cb785ebf' name='count'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_trainer_summary' mangled-name='ongrad_trainer_summary' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_trainer_summary@@ONGRAD_1'>
      <parameter type-id='e5978d87' name='trainer'/>
      <parameter type-id='6e27536b' name='json'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_trainer_weight_names' mangled-name='ongrad_trainer_weight_names' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_trainer_weight_names@@ONGRAD_1'>
      <parameter type-id='e5978d87' name='trainer'/>
      <parameter type-id='6b3d8b6f' name='names'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_trainer_get_learning_rate' mangled-name='ongrad_trainer_get_learning_rate' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_trainer_get_learning_rate@@ONGRAD_1'>
      <parameter type-id='e5978d87' name='trainer'/>
      <parameter type-id='7408d286' name='rate'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_trainer_set_learning_rate' mangled-name='ongrad_trainer_set_learning_rate' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_trainer_set_learning_rate@@ONGRAD_1'>
      <parameter type-id='fe599278' name='trainer'/>
      <parameter type-id='a0eb0f08' name='rate'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_trainer_averaged_model' mangled-name='ongrad_trainer_averaged_model' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_trainer_averaged_model@@ONGRAD_1'>
      <parameter type-id='e5978d87' name='trainer'/>
      <parameter type-id='039b0f6e' name='model'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_trainer_get_slots' mangled-name='ongrad_trainer_get_slots' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_trainer_get_slots@@ONGRAD_1'>
      <parameter type-id='e5978d87' name='trainer'/>
      <parameter type-id='e6775eed' name='slots'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_trainer_set_slots' mangled-name='ongrad_trainer_set_slots' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_trainer_set_slots@@ONGRAD_1'>
      <parameter type-id='fe599278' name='trainer'/>
      <parameter type-id='1e285558' name='slots'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_trainer_step' mangled-name='ongrad_trainer_step' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_trainer_step@@ONGRAD_1'>
      <parameter type-id='fe599278' name='trainer'/>
      <parameter type-id='e453017c' name='batch'/>
      <parameter type-id='7408d286' name='loss'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_trainer_flush' mangled-name='ongrad_trainer_flush' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_trainer_flush@@ONGRAD_1'>
      <parameter type-id='fe599278' name='trainer'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_trainer_forward' mangled-name='ongrad_trainer_forward' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_trainer_forward@@ONGRAD_1'>
      <parameter type-id='fe599278' name='trainer'/>
      <parameter type-id='1e285558' name='inputs'/>
      <parameter type-id='0f707d15' name='tape'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_trainer_apply' mangled-name='ongrad_trainer_apply' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_trainer_apply@@ONGRAD_1'>
      <parameter type-id='fe599278' name='trainer'/>
      <parameter type-id='3da5c2f0' name='tape'/>
      <parameter type-id='1e285558' name='gradients'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_trainer_save_checkpoint' mangled-name='ongrad_trainer_save_checkpoint' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_trainer_save_checkpoint@@ONGRAD_1'>
      <parameter type-id='e5978d87' name='trainer'/>
      <parameter type-id='80f4b756' name='path'/>
      <parameter type-id='d13188b5' name='loader'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_trainer_load_checkpoint' mangled-name='ongrad_trainer_load_checkpoint' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_trainer_load_checkpoint@@ONGRAD_1'>
      <parameter type-id='fe599278' name='trainer'/>
      <parameter type-id='80f4b756' name='path'/>
      <parameter type-id='07bf7578' name='loader'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_loss_create' mangled-name='ongrad_loss_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_loss_create@@ONGRAD_1'>
      <parameter type-id='80f4b756' name='options'/>
      <parameter type-id='88d5b2ae' name='loss'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_loss_evaluate' mangled-name='ongrad_loss_evaluate' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_loss_evaluate@@ONGRAD_1'>
      <parameter type-id='429d22dd' name='loss'/>
      <parameter type-id='e097b693' name='output'/>
      <parameter type-id='e097b693' name='target'/>
      <parameter type-id='e097b693' name='sample_weights'/>
      <parameter type-id='e6775eed' name='results'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_optimizer_update' mangled-name='ongrad_optimizer_update' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_optimizer_update@@ONGRAD_1'>
      <parameter type-id='4541aad9' name='optimizer'/>
      <parameter type-id='1e285558' name='state'/>
      <parameter type-id='e097b693' name='gradient'/>
      <parameter type-id='a0eb0f08' name='learning_rate'/>
      <parameter type-id='9da381c4' name='step'/>
      <parameter type-id='e6775eed' name='updated'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_schedule_rate' mangled-name='ongrad_schedule_rate' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_schedule_rate@@ONGRAD_1'>
      <parameter type-id='80f4b756' name='options'/>
      <parameter type-id='9da381c4' name='time'/>
      <parameter type-id='7408d286' name='rate'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_scope_variable' mangled-name='ongrad_scope_variable' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_scope_variable@@ONGRAD_1'>
      <parameter type-id='d4290ac4' name='scope'/>
      <parameter type-id='e097b693' name='initial'/>
      <parameter type-id='80f4b756' name='options'/>
      <parameter type-id='f0a58f03' name='variable'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_scope_initialized_variable' mangled-name='ongrad_scope_initialized_variable' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_scope_initialized_variable@@ONGRAD_1'>
      <parameter type-id='d4290ac4' name='scope'/>
      <parameter type-id='3ff5601b' name='dtype'/>
      <parameter type-id='505bed1a' name='shape'/>
      <parameter type-id='9c313c2d' name='rank'/>
      <parameter type-id='80f4b756' name='options'/>
      <parameter type-id='f0a58f03' name='variable'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_scope_assign' mangled-name='ongrad_scope_assign' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_scope_assign@@ONGRAD_1'>
      <parameter type-id='d4290ac4' name='scope'/>
      <parameter type-id='80f4b756' name='type'/>
      <parameter type-id='730e62fb' name='variable'/>
      <parameter type-id='eaa32e2f' name='operand'/>
      <parameter type-id='f0a58f03' name='output'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_scope_assign_parts' mangled-name='ongrad_scope_assign_parts' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_scope_assign_parts@@ONGRAD_1'>
      <parameter type-id='d4290ac4' name='scope'/>
      <parameter type-id='80f4b756' name='type'/>
      <parameter type-id='730e62fb' name='variable'/>
      <parameter type-id='7acd98a2' name='inputs'/>
      <parameter type-id='9c313c2d' name='input_count'/>
      <parameter type-id='f0a58f03' name='output'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_variable_parts' mangled-name='ongrad_variable_parts' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_variable_parts@@ONGRAD_1'>
      <parameter type-id='730e62fb' name='variable'/>
      <parameter type-id='09e98ce1' name='parts'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_variable_get' mangled-name='ongrad_variable_get' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_variable_get@@ONGRAD_1'>
      <parameter type-id='730e62fb' name='variable'/>
      <parameter type-id='c208f6c0' name='value'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_variable_set' mangled-name='ongrad_variable_set' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_variable_set@@ONGRAD_1'>
      <parameter type-id='730e62fb' name='variable'/>
      <parameter type-id='e097b693' name='value'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-decl name='ongrad_variable_set_constraint' mangled-name='ongrad_variable_set_constraint' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='ongrad_variable_set_constraint@@ONGRAD_1'>
      <parameter type-id='730e62fb' name='variable'/>
      <parameter type-id='730e62fb' name='constrained'/>
      <return type-id='6cd74801'/>
    </function-decl>
    <function-type size-in-bits='64' id='ca73d05f'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='80f4b756'/>
    </function-type>
    <function-type size-in-bits='64' id='78572888'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='3ff5601b'/>
      <return type-id='80f4b756'/>
    </function-type>
    <function-type size-in-bits='64' id='a3adfc63'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='80f4b756'/>
    </function-type>
    <function-type size-in-bits='64' id='dee295cb'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='9da381c4'/>
      <parameter type-id='a0eb0f08'/>
      <return type-id='3ff5601b'/>
    </function-type>
    <function-type size-in-bits='64' id='c5c76c9c'>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='aa181a74'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='d1b6ef99'/>
      <return type-id='48b5725f'/>
    </function-type>
  </abi-instr>
</abi-corpus>
