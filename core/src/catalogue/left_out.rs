//! The features of SWI-Prolog that the engine leaves out. A program may mention them, but not use them.

/// The libraries that rest on threads, sockets or foreign code.
const LIBRARIES: &str = "bdb editline odbc paxos pengines pengines_io prolog_jiti prolog_server prolog_stream qsave redis \
    rwlocks shlib smtp socket ssl stomp streampool thread_pool threadutil udp_broadcast doc_http \
    http/http_authenticate http/http_client http/http_cookie http/http_digest \
    http/http_dirindex http/http_dyn_workers http/http_error http/http_exception http/http_files \
    http/http_header http/http_hook http/http_host http/http_json http/http_load http/http_log \
    http/html_head http/jquery http/js_write http/term_html \
    http/http_multipart_plugin http/http_open http/http_openid http/http_parameters http/http_path \
    http/http_proxy http/http_server http/http_server_files http/http_server_health \
    http/http_session http/http_sgml_plugin http/http_ssl_plugin http/http_stream \
    http/http_unix_daemon http/http_wrapper http/hub http/thread_httpd http/websocket \
    janus jpl pce unix";

/// The libraries of SWI-Prolog's own development tools, which its editor, manual and web server use.
const TOOL_LIBRARIES: &str = "check edit explain gui_tracer help lynx/html_text pldoc/doc_html \
    pldoc/doc_modes pldoc/doc_process pldoc/doc_wiki prolog_autoload prolog_breakpoints prolog_clause \
    prolog_codewalk prolog_colour prolog_coverage prolog_debug prolog_history prolog_profile sandbox \
    test_cover theme/auto theme/dark theme/light www_browser";

/// The predicates of each feature, and the phrase for it. A name that ends in `*` is a prefix.
const FEATURES: &[(&str, &str)] = &[
    (
        "thread_* message_queue_* mutex_* rwlock_* first_solution call_in_thread \
         current_thread_pool join_threads with_rwlock",
        "threads are not supported",
    ),
    (
        "tcp_* udp_* ssl_* http_* ws_* hub_* redis* pengine* paxos_* stomp_* smtp_* socket_create \
         unix_domain_socket gethostname host_address ip_name reply_json reply_json_dict \
         doc_server prolog_server add_stream_to_pool delete_stream_from_pool close_stream_pool \
         dispatch_stream_pool stream_pool_main_loop",
        "sockets are not supported",
    ),
    (
        "use_foreign_library* load_foreign_* open_shared_object* odbc_* current_foreign_library \
         jpl_* pce_* py_call unload_foreign_library reload_foreign_libraries",
        "foreign code is not supported",
    ),
    (
        "jiti_list",
        "listing the indexes of clauses is not supported",
    ),
    (
        "crypto_curve_* crypto_data_decrypt crypto_data_encrypt crypto_generate_prime crypto_is_prime \
         crypto_modular_inverse crypto_name_curve ecdsa_sign ecdsa_verify rsa_private_* rsa_public_* \
         rsa_sign rsa_verify",
        "ciphers and public keys are not supported",
    ),
    (
        "crypto_open_hash_stream crypto_stream_hash",
        "streams that hash are not supported",
    ),
    (
        "open_prolog_stream",
        "streams that call Prolog are not supported",
    ),
    ("qsave_program qcompile", "saved states are not supported"),
    (
        "prolog_colourise_* doc_comment help_text html_text is_structured_comment safe_call \
         safe_goal www_open_url clause_info gxref prolog_walk_code show_coverage show_profile",
        "SWI-Prolog's development tools are not supported",
    ),
    (
        "dtd_property free_dtd free_sgml_parser get_sgml_parser load_dtd new_dtd new_sgml_parser \
         open_dtd set_sgml_parser sgml_parse",
        "DTDs and parser objects are not supported",
    ),
];

/// Whether `library(Name)` belongs to a feature that is left out. Importing such a library does
/// nothing, and it does not exist to `exists_source/1`.
pub fn is_left_out_library(name: &str) -> bool {
    let mut names = LIBRARIES.split(' ').chain(TOOL_LIBRARIES.split(' '));
    names.any(|it| it == name)
}

/// A phrase such as "threads are not supported", if SWI-Prolog's predicate of this name belongs to
/// a feature that the engine lacks.
pub fn unsupported_feature(name: &str) -> Option<&'static str> {
    let fits = |pattern: &str| match pattern.strip_suffix('*') {
        Some(prefix) => name.starts_with(prefix),
        None => name == pattern,
    };
    let feature = FEATURES.iter().find(|it| it.0.split(' ').any(fits));
    feature.map(|&(_, phrase)| phrase)
}
