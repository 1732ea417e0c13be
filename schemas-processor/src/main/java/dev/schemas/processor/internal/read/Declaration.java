package dev.schemas.processor.internal.read;

import dev.schemas.processor.internal.model.Model;
import java.util.Map;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;

/** A model, with the elements of the current round at which its mistakes are reported. */
public record Declaration(Model model, TypeElement type, Map<String, Element> sites) {
    /** Returns the component at which a path of Java names starts, or else the type. */
    public Element site(String path) {
        return sites.getOrDefault(path.split("\\.", -1)[0], type);
    }

    /** Names what lies at a path for a message: {@code Order.lines.sku}. */
    public String label(String path) {
        return type.getSimpleName() + (path.isEmpty() ? "" : "." + path);
    }
}
