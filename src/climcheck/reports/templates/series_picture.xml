{% from "series_plot.html" import stroke %}
<svg xmlns="http://www.w3.org/2000/svg" class="plot-file" width="{{ width }}" height="{{ picture.height }}" viewBox="0 0 {{ width }} {{ picture.height }}" role="img" font-family="Helvetica, Arial, sans-serif">
<title>{{ picture.description }}</title>
<style>
{% include "plot.css" %}

</style>
<rect class="paper" width="100%" height="100%" fill="{{ paper }}"/>
{% for left, top, right, bottom in picture.shades %}
<rect class="shade" x="{{ left }}" y="{{ top }}" width="{{ right - left }}" height="{{ bottom - top }}" fill="{{ shade }}"/>
{% endfor %}
{% for line in picture.lines %}
<path {{ stroke(line.pen) }} d="{{ line.path(1, 1) }}"/>
{% endfor %}
{% for words in picture.words %}
<text class="{{ words.pen.name }}" x="{{ words.at[0] }}" y="{{ words.at[1] | round(1) }}" font-size="{{ words.size }}" fill="{{ words.pen.colour }}" text-anchor="{{ words.anchor }}">{{ words.text }}</text>
{% endfor %}
</svg>
