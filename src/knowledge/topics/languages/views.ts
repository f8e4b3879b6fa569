// The languages that pages and screens are written in.
import { words } from '../../../text/lists.ts';
import type { Language, LanguageClaim } from '../../schema.ts';

function view(name: string, extensions: string, ...claims: LanguageClaim[]): Language {
  return { name, extensions: words(extensions), claims, role: 'views' };
}

/** Plain HTML is as often a report or a manual, so a page needs both a view's place and its engine's marks. */
function page(sign: RegExp, below?: string[]): LanguageClaim {
  return {
    extensions: ['html'],
    path: /(^|\/)_?(templates?|views?|layouts?|partials|includes|jinja2)\//i,
    below,
    sign,
  };
}

export const VIEWS: readonly Language[] = [
  view('Razor', 'razor cshtml vbhtml'),
  view('XAML', 'xaml axaml'),
  view('ERB', 'erb rhtml'),
  view('Haml', 'haml'),
  view('Slim', 'slim'),
  view('Blade', '', { extensions: ['php'], path: /\.blade\.php$/ }),
  view('Twig', 'twig'),
  view('Latte', 'latte'),
  view('HEEx', 'heex'),
  view('EEx', 'eex leex'),
  view('JSP', 'jsp jspx jspf'),
  view('Groovy Server Pages', 'gsp'),
  view('FreeMarker', 'ftlh', { extensions: ['ftl'], sign: /<[#@]\w|\$\{\w/ }),
  view('Handlebars', 'hbs handlebars'),
  view('Mustache', 'mustache'),
  view('EJS', 'ejs'),
  view('Pug', 'pug jade'),
  view('Nunjucks', 'njk'),
  view('Mako', 'mako'),
  view('Twirl', '', { extensions: ['html'], path: /\.scala\.html$|(^|\/)src\/main\/twirl\// }),
  view('templ', 'templ'),
  view('Thymeleaf', '', page(/\sth:[a-z]+=|xmlns:th=/)),
  view('Liquid', 'liquid', page(/\{%|\{\{/, ['_config.yml'])),
  view('Django template', '', page(/\{%|\{\{/, ['manage.py']), page(/\{% (load|url|csrf_token|blocktrans)\b/)),
  view(
    'Go Template',
    'gohtml gotmpl',
    { extensions: ['tpl', 'tmpl'], sign: /\{\{-? *(\.|\$|\/\*|(define|template|range|if|include) )/ },
    page(/\{\{-? *(\.[A-Z]|(define|template|partial|block) ")/),
  ),
  view('Jinja', 'j2 jinja jinja2', page(/\{%/, ['pyproject.toml', 'setup.py', 'requirements.txt', 'Pipfile'])),
  view('Smarty', '', { extensions: ['tpl'], sign: /\{(\$\w|(if|foreach|include|block) )/ }),
  view('Angular template', '', { extensions: ['html'], path: /\.component\.html$/ }),
  view('HTML template', '', page(/\{%|\{\{|<%/)),
];
