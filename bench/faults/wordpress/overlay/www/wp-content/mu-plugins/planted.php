<?php
// Makes the changes that planted.json lists. bench/faults/planting.ts describes them.
function planted_log(string $event, object $change): void {
    bench_log('planted.log', "$event $change->id " . round(microtime(true) * 1000));
}

function planted_matches(object $requests): bool {
    if (!is_user_logged_in() || !preg_match("~$requests->address~", $_SERVER['REQUEST_URI'])) return false;
    if (!isset($requests->field)) return true;
    $value = $_POST[$requests->field] ?? null;
    return is_string($value) && preg_match('~' . ($requests->value ?? '') . '~u', $value);
}

function planted_effect(object $change): void {
    if ($change->effect !== 'skip-check') planted_log('triggered', $change);
    match ($change->effect) {
        'crash' => wp_get_site_extras(),
        // What PHP prints where display_errors is on.
        'error-page' => exit("<br />\n<b>Fatal error</b>:  Uncaught Error: Call to undefined function wp_get_site_extras() in "
            . "/srv/www/wp-admin/includes/class-wp-debug-data.php:48\nStack trace:\n#0 {main}\n  thrown in "
            . "<b>/srv/www/wp-admin/includes/class-wp-debug-data.php</b> on line <b>48</b><br />\n"),
        'refuse' => add_filter('pre_insert_term', fn() => new WP_Error('invalid_term', 'This name is not allowed.')),
        'skip-check' => add_action('user_profile_update_errors', function (WP_Error $errors) use ($change) {
            $codes = array_intersect($errors->get_error_codes(), ["invalid_{$change->requests->field}", "empty_{$change->requests->field}"]);
            if (!$codes) return;
            array_map($errors->remove(...), $codes);
            if (!$errors->has_errors()) planted_log('triggered', $change);
        }),
        // A transaction that is never committed ends with the connection.
        'drop' => $GLOBALS['wpdb']->query('START TRANSACTION'),
    };
}

function planted_edit(object $change, string $html): string {
    $html = preg_replace("~{$change->edit->find}~", $change->edit->put, $html, -1, $count);
    if ($count > 0) planted_log('shown', $change);
    return $html;
}

add_action('init', function () {
    $file = getenv('DATA') . '/planted.json';
    foreach (is_file($file) ? json_decode(file_get_contents($file)) : [] as $change) {
        if (isset($change->edit) && preg_match("~{$change->edit->page}~", $_SERVER['REQUEST_URI'])) ob_start(fn($html) => planted_edit($change, $html));
        if (!isset($change->requests) || !planted_matches($change->requests)) continue;
        planted_log('requested', $change);
        if (isset($change->effect)) planted_effect($change);
    }
});
