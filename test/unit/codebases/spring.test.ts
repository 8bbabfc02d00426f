import assert from 'node:assert/strict';
import { boundFormsIn, halfTyped } from './bound-forms.js';

const [JAVA, TEMPLATES] = ['src/main/java/shop', 'src/main/resources/templates'];
const APP = {
  'pom.xml': '<project/>',
  'src/main/resources/application.properties': 'server.servlet.context-path=/shop',
  [`${JAVA}/Security.java`]: `package shop; class Security { void chain(HttpSecurity http) {
    http.authorizeHttpRequests(a -> a.requestMatchers("/open/**").permitAll().anyRequest().authenticated()); } }`,
  [`${JAVA}/Views.java`]: 'package shop; class Views { static final String FOLDER = "parcels/"; }',
  [`${JAVA}/ParcelController.java`]: `package shop; @Controller @RequestMapping("/depots/{depotId}") class ParcelController {
    private static final String FORM = Views.FOLDER + "form";
    @GetMapping("/parcels/new") String show(Model model) { model.addAttribute("parcel", new Parcel()); return FORM; }
    @PostMapping("/parcels") String add(@Valid Parcel parcel) { return FORM; } }`,
  [`${JAVA}/Item.java`]: String.raw`package shop; class Item { @Pattern(regexp = "P\\d{4}") private String serial; }`,
  [`${JAVA}/Parcel.java`]: `package shop; class Parcel extends Item { @Min(70) @Max(75) int weight; Sender sender;
    @DateTimeFormat(pattern = "dd.MM.yyyy") LocalDate sentOn; static class Sender { @Column(length = 3) String name; } }`,
};

async function assertParcelForm(files: Record<string, string>, page: string) {
  const [form, ...others] = await boundFormsIn({ ...APP, ...files });
  assert.deepEqual(
    [form.page, form.names, others],
    [`${page} /shop/depots/:depotId/parcels/new (login)`, 'serial weight sender.name sentOn', []],
  );
  assert.match(Object.values(form.values).join('|'), /^P\d{4}\|7[0-5]\|.{1,3}\|\d\d\.\d\d\.\d{4}$/);
}

describe('Spring', () => {
  it('reads Thymeleaf fragments with parameters, and the bound model with what it inherits', () =>
    assertParcelForm(
      {
        [`${TEMPLATES}/parcels/form.html`]: `<html th:replace="layout :: page(~{::body})"><body><form th:object="\${parcel}" method="post">
          <input th:replace="~{parts :: input('Serial', 'serial')}" /><div th:replace="parts :: line(label='Weight', name='weight')"></div>
          <div th:insert="~{parts :: #rest}"></div></form></body></html>`,
        [`${TEMPLATES}/layout.html`]:
          '<html th:fragment="page(content)"><div th:replace="${content}"></div></html>',
        [`${TEMPLATES}/parts.html`]: `<div th:fragment="input(label, name)"><label th:text="\${label}"></label><input th:field="*{__\${name}__}"></div>
          <div th:fragment="line(label, name)"><label th:text="\${label}"></label><input th:field="*{__\${name}__}"></div>
          <div id="rest"><input th:field="*{sender.name}"><input th:field="*{sentOn}"></div>`,
      },
      'form.html',
    ));

  it('gives a date that must be past, or to come, the same value on any day', async () => {
    const [form] = await boundFormsIn({
      ...APP,
      [`${JAVA}/Parcel.java`]:
        'package shop; class Parcel { @Past LocalDate sentOn; @Future LocalDate dueOn; }',
      [`${TEMPLATES}/parcels/form.html`]:
        '<form th:object="${parcel}"><input type="date" th:field="*{sentOn}"><input type="date" th:field="*{dueOn}"></form>',
    });
    assert.equal(form.values.sentOn, '2024-06-04');
    assert.match(form.values.dueOn, /^20\d[05]-06-\d\d$/);
  });

  it('fills a decorating layout, and finds the model through the handler that takes the form', () =>
    assertParcelForm(
      {
        [`${TEMPLATES}/parcels/form.html`]: `<html xmlns:th="t" layout:decorate="~{frame}"><div layout:fragment="more"><input name="sender.name">
        <input name="sentOn"></div>
          <div layout:fragment="first"><input name="serial"><input name="weight"></div></html>`,
        [`${TEMPLATES}/frame.html`]:
          '<form th:action="@{/}" method="post"><div layout:fragment="first"></div><div layout:fragment="more"></div></form>',
      },
      'form.html',
    ));

  it('reads the includes and tag files of JSP', () =>
    assertParcelForm(
      {
        'src/main/webapp/WEB-INF/jsp/parcels/form.jsp': `<form:form modelAttribute="parcel"><my:entry name="serial" label="Code"/>
          <%@ include file="weight.jspf" %><jsp:include page="../rest.jsp"/></form:form>`,
        'src/main/webapp/WEB-INF/tags/entry.tag':
          '<%@ attribute name="name" %><label>${label}</label><form:input path="${name}"/>',
        'src/main/webapp/WEB-INF/jsp/parcels/weight.jspf': '<form:input path="weight"/>',
        'src/main/webapp/WEB-INF/jsp/rest.jsp': '<form:input path="sender.name"/><form:input path="sentOn"/>',
      },
      'form.jsp',
    ));

  it('reads the includes and macros of FreeMarker', () =>
    assertParcelForm(
      {
        [`${TEMPLATES}/parcels/form.ftlh`]: `<#import "/parts.ftlh" as parts><form method="post"><@parts.line name="serial"/>
          <@parts.box><input name="weight"></@parts.box><#include "rest.ftlh"></form>`,
        [`${TEMPLATES}/parts.ftlh`]:
          '<#macro line name><input name="${name}"></#macro><#macro box><p><#nested></p></#macro>',
        [`${TEMPLATES}/parcels/rest.ftlh`]: '<input name="sender.name"><input name="sentOn">',
      },
      'form.ftlh',
    ));

  it('still finds a form while its code is half typed', async () => {
    for (const files of halfTyped({
      ...APP,
      [`${TEMPLATES}/parcels/form.html`]: '<form th:object="${parcel}"><input th:field="*{weight}"></form>',
    }))
      assert.equal((await boundFormsIn(files)).length, 1);
  });

  it('reads view controllers, and the paths that are open to all', async () => {
    const [form] = await boundFormsIn({
      ...APP,
      [`${JAVA}/Web.java`]:
        'class Web { void addViewControllers(Registry registry) { registry.addViewController("/open/ask").setViewName("ask"); } }',
      [`${TEMPLATES}/ask.html`]: '<form th:action="@{/ask}"><input name="question"></form>',
    });
    assert.equal(form.page, 'ask.html /shop/open/ask');
  });
});
