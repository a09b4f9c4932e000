var r=({rating:t,provisional:i})=>`${t}${i?"?":""}`,a=t=>`${t>0?"+":t<0?"−":"±"}${Math.abs(t)}`;export{r as a,a as b};
