package dev.tripcount.web.form;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.thymeleaf.context.ITemplateContext;
import org.thymeleaf.dialect.AbstractDialect;
import org.thymeleaf.dialect.IPostProcessorDialect;
import org.thymeleaf.engine.AbstractTemplateHandler;
import org.thymeleaf.model.ICloseElementTag;
import org.thymeleaf.model.IOpenElementTag;
import org.thymeleaf.model.IStandaloneElementTag;
import org.thymeleaf.model.ITemplateEvent;
import org.thymeleaf.model.IText;
import org.thymeleaf.postprocessor.IPostProcessor;
import org.thymeleaf.postprocessor.PostProcessor;
import org.thymeleaf.templatemode.TemplateMode;

/** Has every page show its refused form as it was sent, so that no template needs to see to that. */
@Component
class RefusedFormDialect extends AbstractDialect implements IPostProcessorDialect {

    RefusedFormDialect() {
        super("refused forms");
    }

    @Override
    public int getDialectPostProcessorPrecedence() {
        return 0;
    }

    @Override
    public Set<IPostProcessor> getPostProcessors() {
        return Set.of(new PostProcessor(TemplateMode.HTML, Handler.class, 0));
    }

    /** Holds back the content of a page that has such a form, since a form is known only once all of it is there. */
    public static final class Handler extends AbstractTemplateHandler {

        private @Nullable List<ITemplateEvent> content;

        @Override
        public void handleOpenElement(IOpenElementTag tag) {
            pass(tag, super::handleOpenElement);
            if (tag.getElementCompleteName().equals("main") && getContext().containsVariable(RefusedForm.ATTRIBUTE)) {
                content = new ArrayList<>();
            }
        }

        @Override
        public void handleCloseElement(ICloseElementTag tag) {
            ITemplateContext context = getContext();
            if (content != null
                    && tag.getElementCompleteName().equals("main")
                    && context.getVariable(RefusedForm.ATTRIBUTE) instanceof RefusedForm refused) {
                String html = new FormFiller(content, refused, context.getModelFactory()).html();
                content = null;
                super.handleText(context.getModelFactory().createText(html));
            }
            pass(tag, super::handleCloseElement);
        }

        @Override
        public void handleStandaloneElement(IStandaloneElementTag tag) {
            pass(tag, super::handleStandaloneElement);
        }

        @Override
        public void handleText(IText text) {
            pass(text, super::handleText);
        }

        private <T extends ITemplateEvent> void pass(T event, Consumer<T> next) {
            if (content == null) {
                next.accept(event);
            } else {
                content.add(event);
            }
        }
    }
}
