package dev.tripcount.web;

import dev.tripcount.web.form.NextPage;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.ModelAndView;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import org.springframework.web.servlet.resource.ResourceUrlEncodingFilter;
import org.thymeleaf.context.IExpressionContext;
import org.thymeleaf.linkbuilder.StandardLinkBuilder;
import org.thymeleaf.spring6.SpringTemplateEngine;
import tools.jackson.databind.json.JsonMapper;

/** Gives every template its helpers. */
@Configuration(proxyBeanMethods = false)
class WebSetup implements WebMvcConfigurer {
    private final Show show;

    WebSetup(JsonMapper json) {
        this.show = new Show(json);
    }

    @Override
    public void addInterceptors(InterceptorRegistry registry) {
        registry.addInterceptor(new HandlerInterceptor() {
            @Override
            public void postHandle(
                    HttpServletRequest request,
                    HttpServletResponse response,
                    Object handler,
                    @Nullable ModelAndView page) {
                if (page != null) {
                    request.setAttribute("here", new Here(request));
                    request.setAttribute("show", show);
                    if (request.getMethod().equals("GET")) {
                        NextPage.deliver(request, Requests.path(request));
                    }
                }
            }
        });
    }

    @Bean
    static BeanPostProcessor linksThatKeepTheMetric() {
        return new BeanPostProcessor() {
            @Override
            public Object postProcessAfterInitialization(Object bean, String name) {
                if (bean instanceof SpringTemplateEngine templates) {
                    templates.setLinkBuilder(new StandardLinkBuilder() {
                        @Override
                        protected String processLink(IExpressionContext context, String link) {
                            return Links.keepingMetric(super.processLink(context, link));
                        }
                    });
                }
                return bean;
            }
        };
    }

    /** Spring would look for every link of a page among the static files, in each jar, which takes longer than the rest of the page. */
    @Bean
    FilterRegistrationBean<ResourceUrlEncodingFilter> noResourceLinks() {
        FilterRegistrationBean<ResourceUrlEncodingFilter> filter =
                new FilterRegistrationBean<>(new ResourceUrlEncodingFilter());
        filter.setEnabled(false);
        return filter;
    }
}
