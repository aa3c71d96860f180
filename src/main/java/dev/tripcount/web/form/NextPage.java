package dev.tripcount.web.form;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpSession;
import java.io.Serializable;
import java.util.Collections;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.springframework.web.util.WebUtils;

/**
 * Keeps a value in the session until one page is next shown, so that every form can end in a redirect, and a reload
 * sends nothing again. Spring's flash attributes would be lost when a double click abandons the first answer.
 */
public final class NextPage {

    private static final String PREFIX = "tripcount.next ";

    private NextPage() {}

    /** @param name what the page's template calls the value */
    public static void give(HttpSession session, String path, String name, Serializable value) {
        session.setAttribute(key(path, name), value);
    }

    /** Makes something whose secret the page shows, unless the last click has made it and it is still to be shown. */
    public static <T extends Serializable> void giveOnce(
            HttpSession session, String path, String name, Predicate<Object> isTheSame, Supplier<T> make) {
        synchronized (WebUtils.getSessionMutex(session)) {
            Object waiting = session.getAttribute(key(path, name));
            if (waiting == null || !isTheSame.test(waiting)) {
                give(session, path, name, make.get());
            }
        }
    }

    /** Moves the values for a page to its request. */
    public static void deliver(HttpServletRequest request, String path) {
        HttpSession session = request.getSession(false);
        if (session != null) {
            String start = key(path, "");
            for (String key : Collections.list(session.getAttributeNames())) {
                if (key.startsWith(start)) {
                    request.setAttribute(key.substring(start.length()), session.getAttribute(key));
                    session.removeAttribute(key);
                }
            }
        }
    }

    /** A stored session takes only short names. */
    private static String key(String path, String name) {
        return PREFIX + UUID.nameUUIDFromBytes(path.getBytes(UTF_8)) + " " + name;
    }
}
