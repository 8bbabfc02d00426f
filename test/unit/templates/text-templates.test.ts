import assert from 'node:assert/strict';
import { fieldsAtMarks, read, reads } from './read.js';

describe('text templates', () => {
  // Each has a comment, a translated label, `>` and nested quotes in code, a flag under a condition, and two branches.
  const templates = {
    'a.jinja':
      `{# <input> #}<label for=a>{{ _("Last name") }}</label>{% if n > 1 %}¦<input id=a name="x_{{ row["k"] }}" ` +
      `{% if n > 1 %}disabled{% endif %}>{% else %}¦<input name=b>{% endif %}`,
    'django.html':
      `{% comment %}<input>{% endcomment %}<label for=a>{% trans "Last name" %}</label>{% if n > 1 %}` +
      `¦<input id=a name="x_{{ k|default:"k" }}"{% if n > 1 %} disabled{% endif %}>{% else %}¦<input name=b>{% endif %}`,
    'a.html.twig':
      `{# <input> #}<label for=a>{{ 'last_name'|trans({a: {b: 1}}) }}</label>{% if n > 1 %}` +
      `¦<input id=a name="x_{{ f("k") }}" {{ n > 1 ? 'disabled' }}>{% else %}¦<input name=b>{% endif %}`,
    'a.liquid':
      `{%- comment -%}<input>{%- endcomment -%}<label for=a>{{ 'last_name' | t }}</label>{% if n > 1 %}` +
      `¦<input id=a name="x_{{ k | append: "k" }}" {%- unless n > 1 -%}disabled{%- endunless -%}>{% else %}¦<input name=b>{% endif %}`,
    'go.html':
      `{{/* <input> */}}<label for=a>{{ t "last_name" }}</label>{{ if gt .N 1 }}¦<input id=a name="x_{{ index .Row "k" }}" ` +
      `{{ if .Off }}disabled{{ end }}>{{ else }}¦<input name=b>{{ end }}`,
    'a.hbs':
      `{{!-- <input> }} --}}<label for=a>{{t "last_name"}}</label>{{#if a}}¦<input id=a name="x_{{get row "k"}}" ` +
      `{{#if off}}disabled{{/if}}>{{else}}¦<input name=b>{{/if}}`,
    'a.mustache':
      `{{! a note }}<label for=a>Last name</label>{{#a}}¦<input id=a name="x_{{{k}}}" {{^on}}disabled{{/on}}>{{/a}}{{^a}}` +
      `¦<input name=b>{{/a}}`,
    'a.ejs':
      `<%# <input> %><label for=a><%= __("Last name") %></label><% if (n > 1) { %>¦<input id=a name="x_<%- row["k"] %>" ` +
      `<% if (n > 1) { %>disabled<% } %>><% } else { %>¦<input name=b><% } %>`,
    'a.html.erb':
      `<%# <input> %><label for=a><%= t(".last_name") %></label><% if n > 1 %>¦<input id=a name="x_<%= row["k"] %>" ` +
      `<%= "disabled" if n > 1 %>><% else %>¦<input name=b><% end %>`,
    'a.php':
      `<?php /* <input> */ ?><label for=a><?php _e("Last name") ?></label><?php if ($n > 1): ?>` +
      `¦<input id=a name="x_<?= $row->get("?>") ?>" <?php if ($n > 1) echo 'disabled'; ?>><?php else: ?>¦<input name=b><?php endif ?>`,
    'a.blade.php':
      `{{-- <input> --}}<label for=a>@lang('last_name')</label>@if ($n > 1)` +
      `¦<input id=a name="x_{{ $row->get("k") }}" @disabled($n > 1)> @else ¦<input name=b> @endif`,
    'a.jsp':
      `<%-- <input> --%><label for=a><fmt:message key="last_name"/></label><c:if test="\${n > 1}">` +
      `¦<input id=a name="x_<c:out value="\${k}"/>" <c:if test="\${n > 1}">disabled</c:if>></c:if>¦<input name=b>`,
    'a.cshtml':
      `@* <input> *@<label for=a>@Localizer["Last name"]</label>@if (n > 1) { ` +
      `¦<input id=a name="x_@(Row["k"])" @(n > 1 ? "disabled" : "")> } else { ¦<input name=b> }`,
    'a.ftl':
      `<#-- <input> --><label for=a>\${msg("lastName")}</label><#if a>¦<input id=a name="x_\${row["k"]}" ` +
      `<#if off>disabled</#if>><#else>¦<input name=b></#if>`,
    'smarty.tpl':
      `{* <input> *}<label for=a>{$last_name}</label>{if $n > 1}` +
      `¦<input id=a name="x_{$row["k"]}" {if $n > 1}disabled{/if}>{else}¦<input name=b>{/if}`,
    'a.svelte':
      `<!-- <input> --><label for=a>{$t("last_name")}</label>{#if n > 1}` +
      `¦<input id=a name="x_{row["k"]}" disabled={n > 1}>{:else}¦<input name=b>{/if}`,
    'a.astro':
      `---\nconst a = '<input>';\n---\n<label for=a>{t("last_name")}</label>` +
      `{n > 1 ? (¦<input id=a name={row["k"]} disabled={n > 1} />) : (¦<input name="b" />)}`,
    'a.vue':
      `<template><!-- <input> --><label for=a>{{ $t("last_name") }}</label><template v-if="n > 1">` +
      `¦<input id=a :name="row['k']" :disabled="n > 1"></template>¦<input v-else name=b></template>`,
    'angular.html':
      `<!-- <input> --><label for=a>{{ 'last_name' | translate }}</label>` +
      `@if (n > 1) {¦<input id=a [name]="row['k']" [disabled]="n > 1">} @else {¦<input name=b>}`,
    'thymeleaf.html':
      `<!--/* <input> */--><label for=a th:text="#{last_name}"></label>` +
      `¦<input id=a th:name="\${row['k']}" th:disabled="\${n > 1}">¦<input name=b>`,
    'a.haml':
      `-#\n  %input\n%label{for: "a"}= t(".last_name")\n- if n > 1\n  ¦%input#a{name: "x_#{k}",\n    disabled: n > 1}\n` +
      `- else\n  ¦%input(name="b")`,
    'a.slim': `/\n  input\nlabel for="a" = t(".last_name")\n- if n > 1\n  ¦input#a name="x_#{k}" disabled=off\n- else\n  ¦input name="b"`,
    'a.pug': `//-\n  input\nlabel(for='a') Last name\nif n > 1\n  ¦input#a(name='x_' + k, disabled=n > 1)\nelse\n  p: ¦input(name='b')`,
  };
  for (const [path, template] of Object.entries(templates)) {
    for (const [ending, lineEnd] of template.includes('\n')
      ? [
          ['LF', '\n'],
          ['CRLF', '\r\n'],
        ]
      : [['LF', '\n']]) {
      it(`reads ${path} with ${ending}`, async () => {
        const [first, second] = await fieldsAtMarks(path, template.replaceAll('\n', lineEnd));
        assert.match(first.label, /^last[ _]?name$/i);
        assert.deepEqual(Object.keys(first.computed).sort(), ['disabled', 'name']);
        assert.deepEqual({ ...first.attributes }, { id: 'a' });
        assert.deepEqual([first.disabled, first.hidden, second.attributes.name], [false, false, 'b']);
      });
    }
  }

  reads(
    'reads HTML that PHP prints from strings',
    'a.php',
    String.raw`<?php echo '<label>City ¦<input name="city" value="' . esc($row['city']) . '"></label>';
      $html .= "<p>¦<input type=\"email\" name=\"to_$id\"></p>";
      printf('¦<select name="%s"></select>', $name);
      preg_match('/<input name="a">/', $page); // <input name="b">
      echo <<<HTML
        ¦<textarea name="body">{$post->body}</textarea>
        HTML;`,
    ['text city "City"', 'email {to_ id}', 'select {}', 'textarea body'],
  );
  reads(
    'reads client-side templates, but not scripts',
    'a.html',
    `<script>const a = '<input name=a>';</script><script type="text/template"><label>City ¦<input name="<%= key %>"></label></script>`,
    ['text {key} "City"'],
  );
  reads("marks another engine's syntax as computed", 'a.php', `¦<input name="{{ data.key }}"><?= 1 ?>`, [
    'text {data.key}',
  ]);
  reads(
    'reads on past a half-typed expression',
    'a.twig',
    `{{ user. ¦<input name=a> {% if ¦<input name=b> {{ x }} {% end %}`,
    ['text a "{{ user."', 'text b "{% if"'],
  );
  reads(
    'reads the markup inside a Razor code block',
    'a.cshtml',
    `@{\n var a = new List<Input>();\n ¦<input name=a>\n}\n@code { string b = "<input>"; }`,
    ['text a'],
  );

  reads(
    "takes any library's tag in a JSP attribute for computed",
    'a.jsp',
    `¦<input name="<app:field key='city'/>">`,
    ['text {app field city}'],
  );

  it("keeps a pattern's braces and an address's @ in Razor", async () => {
    const [{ attributes }] = await fieldsAtMarks(
      'a.cshtml',
      `¦<input pattern="[0-9]{3}" placeholder="me@example.com">`,
    );
    assert.deepEqual({ ...attributes }, { pattern: '[0-9]{3}', placeholder: 'me@example.com' });
  });

  it('takes the syntax from the language id where the path has none', async () => {
    const { fields } = await read('Untitled-1', `<%= text_field_tag :q %>`, { languageId: 'erb' });
    assert.equal(fields[0].attributes.name, 'q');
  });
});
