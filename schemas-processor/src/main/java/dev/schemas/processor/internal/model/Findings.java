package dev.schemas.processor.internal.model;

import java.util.LinkedHashSet;
import java.util.Set;
import javax.annotation.processing.Messager;
import javax.lang.model.element.Element;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/** The mistakes in one declaration. They are held back until it is known that it need not wait for a later round. */
public final class Findings {
    private record Finding(Mistake mistake, @Nullable Element site, String message) {}

    private final Set<Finding> found = new LinkedHashSet<>();

    public void add(Mistake mistake, @Nullable Element site, Object... arguments) {
        found.add(new Finding(mistake, site, mistake.message(arguments)));
    }

    public boolean hasErrors() {
        return found.stream().anyMatch(finding -> !finding.mistake().isWarning());
    }

    public void printTo(Messager messager) {
        for (Finding finding : found) {
            Diagnostic.Kind kind = finding.mistake().isWarning() ? Diagnostic.Kind.WARNING : Diagnostic.Kind.ERROR;
            messager.printMessage(kind, finding.message(), finding.site());
        }
        found.clear();
    }
}
