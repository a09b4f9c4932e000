import{r as s}from"./chunk-JBVCNE5V.js";var t=()=>s("GET","keys").catch(()=>null);export{t as a};
