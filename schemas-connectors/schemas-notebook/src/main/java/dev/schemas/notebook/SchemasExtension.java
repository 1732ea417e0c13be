package dev.schemas.notebook;

import dev.schemas.Table;
import dev.schemas.TablePrinter;
import org.dflib.jjava.jupyter.Extension;
import org.dflib.jjava.jupyter.kernel.BaseKernel;
import org.dflib.jjava.jupyter.kernel.display.RenderContext;
import org.dflib.jjava.jupyter.kernel.display.Renderer;
import org.dflib.jjava.jupyter.kernel.display.mime.MIMEType;

/** Shows tables as HTML in JJava, which finds this class when the module is on the notebook's class path. */
public final class SchemasExtension implements Extension {
    @Override
    public void install(BaseKernel kernel) {
        Renderer renderer = kernel.getRenderer();
        renderer.createRegistration(Table.class)
                .preferring(MIMEType.TEXT_HTML)
                .supporting(MIMEType.TEXT_MARKDOWN, MIMEType.TEXT_PLAIN)
                .register((table, context) -> render(table.printer(), context));
        renderer.createRegistration(TablePrinter.class)
                .preferring(MIMEType.TEXT_HTML)
                .supporting(MIMEType.TEXT_MARKDOWN, MIMEType.TEXT_PLAIN)
                .register(SchemasExtension::render);
    }

    private static void render(TablePrinter printer, RenderContext context) {
        context.renderIfRequested(MIMEType.TEXT_HTML, () -> withoutMath(printer.html()));
        context.renderIfRequested(MIMEType.TEXT_MARKDOWN, printer::markdown);
        context.renderIfRequested(MIMEType.TEXT_PLAIN, printer::text);
    }

    /** Jupyter would typeset the text between two dollar signs. The classes stop MathJax 2 and 3. */
    private static String withoutMath(String html) {
        return "<div class=\"tex2jax_ignore mathjax_ignore\">\n" + html + "\n</div>";
    }
}
