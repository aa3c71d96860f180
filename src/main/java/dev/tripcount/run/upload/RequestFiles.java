package dev.tripcount.run.upload;

import dev.tripcount.profile.ProfileException;
import dev.tripcount.storage.DiskFailure;
import dev.tripcount.web.Problem;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.Part;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.apache.tomcat.util.http.fileupload.impl.SizeException;
import org.springframework.core.NestedExceptionUtils;

/** The files of a request: its body, or its multipart parts named file. */
public final class RequestFiles {

    private final HttpServletRequest request;
    private final LimitSettings limits;
    private final List<Part> parts;

    /** Comes before any look at the request's parameters, which would hide a broken multipart body. */
    public RequestFiles(HttpServletRequest request, LimitSettings limits) {
        this.request = request;
        this.limits = limits;
        if (request.getContentLengthLong() > limits.uploadSize().toBytes()) {
            throw limits.tooLarge();
        }
        this.parts = RawBodyFilter.isMultipart(request) ? files() : List.of();
    }

    public void copyTo(Spool spool) throws IOException {
        if (parts.isEmpty()) {
            spool.add(null, request.getInputStream());
            if (spool.parts().get(0).size() == 0) {
                throw new ProfileException(
                        "The file is empty. Check that it was written, and that curl has an @ before its name: --data-binary @FILE.");
            }
        }
        for (Part file : parts) {
            try (InputStream content = file.getInputStream()) {
                spool.add(file.getSubmittedFileName(), content);
            }
        }
    }

    private List<Part> files() {
        List<Part> files;
        try {
            files = request.getParts().stream()
                    .filter(part -> part.getName().equals("file"))
                    .toList();
        } catch (IOException | ServletException | IllegalStateException unreadable) {
            if (NestedExceptionUtils.getMostSpecificCause(unreadable) instanceof SizeException) {
                throw limits.tooLarge();
            }
            if (NestedExceptionUtils.getMostSpecificCause(unreadable) instanceof IOException disk
                    && disk.getClass() == IOException.class) {
                throw new DiskFailure(disk);
            }
            throw Problem.badRequest(
                    "The multipart body is broken, cut off, or has more than 1,000 parts. Send it again.");
        }
        if (files.isEmpty()) {
            throw Problem.badRequest("The multipart body has no part named file. With curl, use -F file=@PROFILE.");
        }
        return files;
    }
}
