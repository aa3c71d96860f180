package dev.tripcount.run.upload;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.web.Requests;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Locale;
import java.util.regex.Pattern;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;

/**
 * curl calls a raw body a form, and the first look at any parameter would then consume it. A container leaves a body
 * alone once its stream has been asked for, so this asks before anything else runs.
 */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE + 20)
class RawBodyFilter extends OncePerRequestFilter {
    private static final Pattern UPLOAD =
            Pattern.compile(Requests.API + "/(?:projects/[^/]+/(?:runs|sources)|runs/[^/]+/sources)");

    static boolean isMultipart(HttpServletRequest request) {
        String type = requireNonNullElse(request.getContentType(), "").toLowerCase(Locale.ROOT);
        return type.startsWith(MediaType.MULTIPART_FORM_DATA_VALUE) && type.contains("boundary=");
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        if (request.getMethod().equals("POST")
                && UPLOAD.matcher(Requests.path(request)).matches()
                && !isMultipart(request)) {
            request.getInputStream();
        }
        chain.doFilter(request, response);
    }
}
