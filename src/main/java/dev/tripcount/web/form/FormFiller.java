package dev.tripcount.web.form;

import static java.util.Objects.requireNonNullElse;

import java.io.StringWriter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.io.function.Uncheck;
import org.springframework.web.util.HtmlUtils;
import org.thymeleaf.model.ICloseElementTag;
import org.thymeleaf.model.IModelFactory;
import org.thymeleaf.model.IProcessableElementTag;
import org.thymeleaf.model.ITemplateEvent;
import org.thymeleaf.model.IText;

/** Finds a refused form in a page, puts back what was typed, and puts the message beside its field. */
final class FormFiller {

    private static final String ERROR_ID = "form-error";

    /** @param folds the details elements around it */
    private record Form(List<Integer> controls, List<Integer> folds) {}

    private final List<ITemplateEvent> events;
    private final RefusedForm refused;
    private final IModelFactory factory;

    FormFiller(List<ITemplateEvent> events, RefusedForm refused, IModelFactory factory) {
        this.events = events;
        this.refused = refused;
        this.factory = factory;
    }

    /** A message about no field that is there goes on top. */
    String html() {
        int wrong = formsWithTheAction().stream()
                .filter(this::wasSent)
                .findFirst()
                .map(this::fill)
                .orElse(-1);
        String message = HtmlUtils.htmlEscape(refused.message(), "UTF-8");
        StringWriter html = new StringWriter();
        if (wrong < 0) {
            html.write("<p class=\"notice bad\" role=\"alert\">" + message + "</p>");
        }
        boolean pending = false;
        for (int i = 0; i < events.size(); i++) {
            ITemplateEvent event = events.get(i);
            Uncheck.run(() -> event.write(html));
            pending |= i == wrong;
            if (pending && (is(event, "input") || closes(event, "select"))) {
                html.write("<small class=\"error\" role=\"alert\" id=\"" + ERROR_ID + "\">" + message + "</small>");
                pending = false;
            }
        }
        return html.toString();
    }

    private List<Form> formsWithTheAction() {
        List<Form> forms = new ArrayList<>();
        Deque<Integer> folds = new ArrayDeque<>();
        Form open = null;
        for (int i = 0; i < events.size(); i++) {
            ITemplateEvent event = events.get(i);
            if (is(event, "details")) {
                folds.push(i);
            } else if (closes(event, "details")) {
                folds.pop();
            } else if (is(event, "form")
                    && attribute(i, "action").replaceFirst("[?#].*", "").endsWith(refused.action())) {
                open = new Form(new ArrayList<>(), List.copyOf(folds));
                forms.add(open);
            } else if (closes(event, "form")) {
                open = null;
            } else if (open != null && !attribute(i, "name").isEmpty()) {
                open.controls().add(i);
            }
        }
        return forms;
    }

    /** Forms with one action differ in their hidden fields, but for those marked as part of what was typed. */
    private boolean wasSent(Form form) {
        Set<String> names =
                form.controls().stream().map(at -> attribute(at, "name")).collect(Collectors.toSet());
        // The metric may have come in the action's query.
        return refused.typed().keySet().stream().allMatch(name -> names.contains(name) || name.equals("metric"))
                && form.controls().stream()
                        .filter(at -> isIdentity(at) && !attribute(at, "name").equals("_csrf"))
                        .allMatch(at -> typedInto(at).contains(attribute(at, "value")));
    }

    private boolean isIdentity(int at) {
        return attribute(at, "type").equals("hidden") && !tag(at).hasAttribute("data-typed");
    }

    /** Gives the position of the field that is wrong, or −1. */
    private int fill(Form form) {
        form.folds().forEach(at -> set(at, "open", ""));
        int wrong = -1;
        for (int at : form.controls()) {
            if (isIdentity(at) || is(events.get(at), "button")) {
                continue;
            }
            List<String> typed = typedInto(at);
            if (is(events.get(at), "select")) {
                choose(at, typed);
            } else if (attribute(at, "type").equals("checkbox")) {
                toggle(at, "checked", typed.contains(attribute(at, "value")));
            } else if (!typed.isEmpty()) {
                set(at, "value", typed.get(0));
            }
            boolean isWrong = attribute(at, "name").equals(refused.field());
            toggle(at, "autofocus", isWrong);
            if (isWrong) {
                wrong = at;
                set(at, "aria-invalid", "true");
                set(at, "aria-describedby", ERROR_ID);
            }
        }
        return wrong;
    }

    private void choose(int select, List<String> typed) {
        for (int at = select; !closes(events.get(at), "select"); at++) {
            if (is(events.get(at), "option")) {
                String value = tag(at).hasAttribute("value") || !(events.get(at + 1) instanceof IText text)
                        ? attribute(at, "value")
                        : HtmlUtils.htmlUnescape(text.getText());
                toggle(at, "selected", typed.contains(value));
            }
        }
    }

    private List<String> typedInto(int at) {
        return refused.typed().getOrDefault(attribute(at, "name"), List.of());
    }

    private IProcessableElementTag tag(int at) {
        return (IProcessableElementTag) events.get(at);
    }

    /** Empty if there is none. */
    private String attribute(int at, String name) {
        return events.get(at) instanceof IProcessableElementTag tag
                ? HtmlUtils.htmlUnescape(requireNonNullElse(tag.getAttributeValue(name), ""))
                : "";
    }

    private void set(int at, String name, String value) {
        events.set(at, factory.setAttribute(tag(at), name, HtmlUtils.htmlEscape(value, "UTF-8")));
    }

    private void toggle(int at, String name, boolean on) {
        events.set(at, on ? factory.setAttribute(tag(at), name, "") : factory.removeAttribute(tag(at), name));
    }

    private static boolean is(ITemplateEvent event, String element) {
        return event instanceof IProcessableElementTag tag
                && tag.getElementCompleteName().equals(element);
    }

    private static boolean closes(ITemplateEvent event, String element) {
        return event instanceof ICloseElementTag tag
                && tag.getElementCompleteName().equals(element);
    }
}
